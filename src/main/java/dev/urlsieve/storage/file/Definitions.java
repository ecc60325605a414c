package dev.urlsieve.storage.file;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.ForgottenSites;
import dev.urlsieve.filter.Refusal;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.StreamCorruptedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Stores a filter's definition: its seed, and its settings and format as the JSON of a create request. */
public final class Definitions {
    private static final String FILE = "definition";

    /** Missing in format 1. */
    private static final String FORMAT = "format";

    /** Missing until a site is forgotten. */
    private static final String FORGOTTEN = "forgotten";

    public record Named(String name, FilterDefinition definition) {}

    private Definitions() {}

    public static void write(FilterDefinition definition, DataOutput out) throws IOException {
        out.writeLong(definition.seed());
        ObjectNode fields =
                JsonMapper.shared().valueToTree(definition.settings().asRequest());
        definition
                .forgotten()
                .salts()
                .forEach((site, salt) -> fields.withObjectProperty(FORGOTTEN).put(site, salt));
        Records.writeText(fields.put(FORMAT, definition.format()).toString(), out);
    }

    public static FilterDefinition read(DataInput in) throws IOException {
        long seed = in.readLong();
        try {
            JsonNode fields = JsonMapper.shared().readTree(Records.readText(in));
            FilterRequest request = JsonMapper.shared().treeToValue(fields, FilterRequest.class);
            SortedMap<String, Long> salts = new TreeMap<>();
            fields.path(FORGOTTEN)
                    .properties()
                    .forEach(site -> salts.put(site.getKey(), site.getValue().asLong()));
            return new FilterDefinition(
                    FilterSettings.of(request), seed, fields.path(FORMAT).asInt(1), new ForgottenSites(salts));
        } catch (JacksonException | Refusal e) {
            throw new StreamCorruptedException("its settings are not valid");
        }
    }

    public static void writeFile(Path folder, Named filter, Disk disk) throws IOException {
        Records.Content content = out -> {
            Records.writeText(filter.name, out);
            write(filter.definition, out);
        };
        disk.replace(folder.resolve(FILE), out -> FramedStreams.write(FileType.DEFINITION, content, out));
    }

    public static Named readFile(Path folder) throws DamagedFileException {
        try (InputStream in = Files.newInputStream(folder.resolve(FILE))) {
            DataInputStream content = FramedStreams.open(FileType.DEFINITION, in);
            Named filter = new Named(Records.readText(content), read(content));
            FramedStreams.expectEnd(content);
            return filter;
        } catch (IOException e) {
            throw new DamagedFileException(folder.resolve(FILE), e);
        }
    }
}
