import { join } from "node:path";
import { TOOLS } from "../servers.js";
import { lines, parts } from "./javascript.js";

const changelog = (body) =>
  `<databaseChangeLog xmlns="http://www.liquibase.org/xml/ns/dbchangelog" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.liquibase.org/xml/ns/dbchangelog http://www.liquibase.org/xml/ns/dbchangelog/dbchangelog-latest.xsd">\n${body}\n</databaseChangeLog>`;
const C = 'tableName="T" columnName="c"';

export const liquibaseOf = (folder, version) => ({
  project: () => ({ "pom.xml": `<liquibase.version>${version}</liquibase.version>` }),
  command: (path) => [
    "sh",
    "-c",
    `java -cp '${join(TOOLS, folder, "*")}' liquibase.integration.commandline.LiquibaseCommandLine update --changelog-file ${path} --url "jdbc:mysql://$DB_HOST:$DB_PORT/shop" --username root`,
  ],
});

export const liquibase = {
  name: "Liquibase",
  types:
    parts(`INT|integer(4)|INT UNSIGNED|BIGINT(20)|SMALLINT|TINYINT|TINYINT(1)|MEDIUMINT|BOOLEAN|VARCHAR(9)|java.sql.Types.VARCHAR(9)|NVARCHAR(9)|CHAR(2)|TEXT|CLOB|MEDIUMTEXT|BLOB|MEDIUMBLOB|UUID|CURRENCY|NUMBER(5,1)|DECIMAL(8,2)|FLOAT|DOUBLE
    DATE|TIME|DATETIME|DATETIME(6)|TIMESTAMP|TIMESTAMP(3)|JSON|ENUM('a','b')`),
  modifiers: ["_"],
  plain: ["INT", "BIGINT"],
  create:
    '<createTable tableName="T"><column name="id" type="INT"><constraints primaryKey="true"/></column><column name="c" type="A"/><column name="s" type="VARCHAR(20)" defaultValue="x"><constraints nullable="false" unique="true" uniqueConstraintName="one"/></column></createTable>',
  changes: lines(`<modifyDataType ${C} newDataType="B"/>
    <renameColumn tableName="T" oldColumnName="c" newColumnName="d" columnDataType="B"/>
    <addNotNullConstraint ${C} columnDataType="B"/>
    <dropNotNullConstraint tableName="T" columnName="s" columnDataType="VARCHAR(30)"/>
    <setColumnRemarks tableName="T" columnName="s" columnDataType="VARCHAR(20)" remarks="why"/><setTableRemarks tableName="T" remarks="why"/>
    <addAutoIncrement tableName="T" columnName="id" columnDataType="BIGINT"/>
    <addDefaultValue ${C} defaultValueNumeric="1"/><dropDefaultValue tableName="T" columnName="s"/>
    <addColumn tableName="T"><column name="d" type="INT" valueNumeric="1" afterColumn="id"><constraints nullable="false" unique="true" foreignKeyName="T_fk" references="T(id)"/></column></addColumn>
    <dropColumn ${C}/>
    <mergeColumns tableName="T" column1Name="c" column2Name="s" joinString=" " finalColumnName="d" finalColumnType="VARCHAR(40)"/>
    <dropPrimaryKey tableName="T"/><addPrimaryKey tableName="T" columnNames="id, s"/>
    <dropUniqueConstraint tableName="T" constraintName="one"/><addUniqueConstraint tableName="T" columnNames="c, s"/>
    <createIndex tableName="T" indexName="i"><column name="c"/></createIndex><dropIndex tableName="T" indexName="i"/>
    <addForeignKeyConstraint baseTableName="T" baseColumnNames="c" referencedTableName="T" referencedColumnNames="id" constraintName="T_fk" onDelete="CASCADE"/><dropAllForeignKeyConstraints baseTableName="T"/>
    <renameTable oldTableName="T" newTableName="T_2"/>
    <preConditions onFail="MARK_RAN"><not><columnExists ${C}/></not></preConditions><dropTable tableName="T"/>
    <dropTable tableName="T"/>
    <sql dbms="h2">DROP TABLE T</sql><sql>TRUNCATE T; ALTER TABLE T ADD d INT</sql>
    <modifyDataType ${C} newDataType="BIGINT"/><modifySql dbms="mysql"><append value=" UNSIGNED"/></modifySql>`),
  file: (n, body) => [
    `db/changelog/${n}.xml`,
    changelog(body.map((change, id) => `<changeSet id="${id}" author="a">${change}</changeSet>`).join("\n")),
  ],
  ...liquibaseOf("liquibase", "4.28.0"),
};
