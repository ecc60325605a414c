package dev.urlsieve.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

public final class TestFiles {
    /** Marks tests that need {@link #publicData}. */
    public static final String PUBLIC_DATA = "public-data";

    private TestFiles() {}

    public static Path resource(String name) {
        return Path.of("src/test/resources", name);
    }

    public static Path publicData(String name) {
        return Path.of(System.getProperty("publicData"), name);
    }

    public static JsonNode json(Path file) {
        return JsonMapper.shared().readTree(file);
    }

    public static byte[] bytes(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] gzip(byte[] content) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
