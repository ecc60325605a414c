package dev.urlsieve.subscription;

import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A feed in a local file. */
record FileOrigin(Path file) implements Origin {
    @Override
    public @Nullable Fetched fetch(Version held) throws IOException {
        // Opening a pipe could wait for ever.
        if (!Files.isRegularFile(file)) {
            throw Refusal.invalid("The file does not exist, or is not a regular file.");
        }
        Version opened = version();
        if (opened.equals(held)) {
            return null;
        }
        InputStream in = Files.newInputStream(file);
        return new Fetched(
                new ProxyInputStream(in) {
                    @Override
                    protected void afterRead(int count) throws IOException {
                        if (count < 0 && !version().equals(opened)) {
                            throw Refusal.invalid("The file changed while it was read.");
                        }
                    }
                },
                in,
                opened);
    }

    private Version version() throws IOException {
        return new Version(
                String.valueOf(Files.size(file)),
                Files.getLastModifiedTime(file).toString());
    }
}
