<?xml version="1.0" encoding="UTF-8"?>
<!-- The Java tools that the live tests run. .ci/install-tools copies each profile's jars. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>syncguard</groupId>
  <artifactId>live-tools</artifactId>
  <version>1</version>
  <profiles>
    <profile>
      <id>liquibase</id>
      <dependencies>
        <dependency><groupId>org.liquibase</groupId><artifactId>liquibase-core</artifactId><version>4.28.0</version></dependency>
        <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId><version>4.7.6</version></dependency>
        <dependency><groupId>com.mysql</groupId><artifactId>mysql-connector-j</artifactId><version>9.1.0</version></dependency>
      </dependencies>
    </profile>
    <profile>
      <id>debezium</id>
      <dependencies>
        <dependency><groupId>io.debezium</groupId><artifactId>debezium-embedded</artifactId><version>3.2.2.Final</version></dependency>
        <dependency><groupId>io.debezium</groupId><artifactId>debezium-connector-mysql</artifactId><version>3.2.2.Final</version></dependency>
        <dependency><groupId>io.apicurio</groupId><artifactId>apicurio-registry-utils-converter</artifactId><version>2.6.13.Final</version></dependency>
        <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><version>1.7.36</version></dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
