import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.apicurio.registry.utils.converter.avro.AvroData;
import io.debezium.connector.mysql.antlr.MySqlAntlrDdlParser;
import io.debezium.embedded.Connect;
import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import io.debezium.relational.Tables;
import io.debezium.text.MultipleParsingExceptions;
import io.debezium.text.ParsingException;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.*;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;

/** Drives Debezium's embedded engine for the live tests. Each line in is a JSON request, and each line out its answer. */
public class Connector {
  static final ObjectMapper JSON = new ObjectMapper();
  static final BlockingQueue<Map<String, Object>> EVENTS = new LinkedBlockingQueue<>();
  static DebeziumEngine<ChangeEvent<SourceRecord, SourceRecord>> engine;
  static Thread thread;
  static JsonConverter jsonConverter;

  public static void main(String[] arguments) throws Exception {
    java.util.logging.LogManager.getLogManager().reset();
    var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    var out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (String line; (line = in.readLine()) != null; ) {
      JsonNode request = JSON.readTree(line);
      JsonNode value = request.get(1);
      Object answer = switch (request.get(0).asText()) {
        case "start" -> start(value);
        case "next" -> EVENTS.poll(value.asLong(), TimeUnit.MILLISECONDS);
        case "stop" -> stop();
        case "canRead" -> canRead(value.get(0).asText(), value.get(1).asText());
        default -> parses(value.asText());
      };
      out.println(JSON.writeValueAsString(answer));
    }
    System.exit(0);
  }

  static Object start(JsonNode settings) {
    var properties = new Properties();
    settings.fields().forEachRemaining(entry -> properties.put(entry.getKey(), entry.getValue().asText()));
    var own = new HashMap<String, String>(Map.of("schemas.enable", "false"));
    for (String key : properties.stringPropertyNames())
      if (key.startsWith("value.converter.")) own.put(key.substring("value.converter.".length()), properties.getProperty(key));
    jsonConverter = new JsonConverter();
    jsonConverter.configure(own, false);
    EVENTS.clear();
    engine = DebeziumEngine.create(Connect.class).using(properties)
        .using((success, message, error) -> EVENTS.add(Map.of("stopped", error == null ? "" : causes(error))))
        .notifying(event -> EVENTS.add(describe(event.value())))
        .build();
    thread = new Thread(engine);
    thread.start();
    return null;
  }

  static Object stop() throws Exception {
    try {
      if (thread.isAlive()) engine.close();
    } catch (IllegalStateException alreadyStopping) {
      // It failed a moment ago.
    }
    thread.join();
    return null;
  }

  static String causes(Throwable error) {
    return error.getMessage() + (error.getCause() == null ? "" : " < " + causes(error.getCause()));
  }

  static Map<String, Object> describe(SourceRecord record) {
    var event = new HashMap<String, Object>();
    event.put("topic", record.topic());
    event.put("key", record.key() instanceof Struct key ? fields(key) : Map.of());
    // An outbox's event is its payload alone.
    if (record.value() instanceof String payload) event.putAll(Map.of("op", "c", "row", Map.of("payload", Map.of("value", payload))));
    if (!(record.value() instanceof Struct value) || value.schema().field("ddl") != null) return event;
    // A row that a transform has taken out of its envelope counts as an insert.
    boolean isWrapped = value.schema().field("op") != null;
    event.put("op", isWrapped ? value.get("op") : "c");
    event.put("table", isWrapped ? value.getStruct("source").get("table") : record.topic().replaceAll(".*\\.", ""));
    event.put("row", fields(isWrapped ? value.getStruct("after") : value));
    event.put("json", new String(jsonConverter.fromConnectData(record.topic(), record.valueSchema(), value), StandardCharsets.UTF_8));
    try {
      var converter = new AvroData(10);
      String avro = converter.fromConnectSchema(record.valueSchema()).toString();
      event.put("avro", avro);
      // As a registry does.
      new Schema.Parser().parse(avro);
      converter.fromConnectData(record.valueSchema(), value);
    } catch (RuntimeException error) {
      event.put("avroError", causes(error));
    }
    return event;
  }

  /** Each field's Connect type, with its logical name and scale, and its value. */
  static Map<String, Object> fields(Struct struct) {
    var all = new LinkedHashMap<String, Object>();
    if (struct != null) for (Field field : struct.schema().fields()) {
      var schema = field.schema();
      String scale = schema.parameters() == null ? null : schema.parameters().get("scale");
      String type = schema.type().getName() + (schema.name() == null ? "" : " " + schema.name()) + (scale == null ? "" : " " + scale);
      Object value = struct.getWithoutDefault(field.name());
      all.put(field.name(), Map.of("type", type, "optional", schema.isOptional(), "hasDefault", schema.defaultValue() != null, "value", value instanceof java.nio.ByteBuffer bytes ? Arrays.toString(bytes.array()) : String.valueOf(value)));
    }
    return all;
  }

  static boolean canRead(String reader, String writer) {
    return SchemaCompatibility.checkReaderWriterCompatibility(new Schema.Parser().parse(reader), new Schema.Parser().parse(writer))
        .getType() == SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE;
  }

  /** Whether the connector's grammar takes a statement. */
  static boolean parses(String sql) {
    try {
      new MySqlAntlrDdlParser().parse(sql, new Tables());
      return true;
    } catch (ParsingException error) {
      // A subclass stands for what the grammar took, and could not apply to the empty schema.
      return error.getClass() != ParsingException.class;
    } catch (MultipleParsingExceptions all) {
      return all.getErrors().stream().allMatch(error -> error.getClass() != ParsingException.class);
    }
  }
}
