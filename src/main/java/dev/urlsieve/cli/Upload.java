package dev.urlsieve.cli;

import com.google.common.util.concurrent.RateLimiter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import picocli.CommandLine.Help.Ansi;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A file on its way to the service, with a progress bar on a terminal. */
final class Upload extends ProxyInputStream {
    private static final int BAR_WIDTH = 30;
    private static final long UNKNOWN = -1;

    private final long size;
    private final boolean showsProgress = Ansi.AUTO.enabled();
    private final RateLimiter redraws = RateLimiter.create(10);
    private long sent;

    private Upload(InputStream in, long size) {
        super(in);
        this.size = size;
    }

    /** "-" is standard input. */
    static JsonNode send(Service service, ClassicRequestBuilder request, Path file) throws IOException {
        return send(service, request, file, ContentType.APPLICATION_OCTET_STREAM.getMimeType());
    }

    static JsonNode send(Service service, ClassicRequestBuilder request, Path file, String type) throws IOException {
        boolean isStandardInput = file.toString().equals("-");
        if (!isStandardInput && (!Files.isReadable(file) || Files.isDirectory(file))) {
            throw new Failure("There is no file to read at " + file + ".");
        }
        long size = !isStandardInput && Files.isRegularFile(file) ? Files.size(file) : UNKNOWN;
        Upload upload = new Upload(isStandardInput ? System.in : Files.newInputStream(file), size);
        try (upload) {
            // Asking first spares sending gigabytes to a filter that isn't there.
            request.setHeader("Expect", "100-continue")
                    .setEntity(new InputStreamEntity(upload, size, ContentType.create(type)));
            return service.transfer(request, JsonMapper.shared()::readTree);
        } finally {
            upload.endProgress();
        }
    }

    @Override
    protected void afterRead(int count) {
        sent += Math.max(0, count);
        if (showsProgress && redraws.tryAcquire()) {
            draw();
        }
    }

    private void endProgress() {
        if (showsProgress && sent > 0) {
            draw();
            System.err.println();
        }
    }

    private void draw() {
        if (size > 0) {
            int done = (int) (Math.min(sent, size) * BAR_WIDTH / size);
            System.err.printf(
                    Locale.ROOT,
                    "\r[%s%s] %3d%% of %.1f MB",
                    "#".repeat(done),
                    " ".repeat(BAR_WIDTH - done),
                    100 * sent / size,
                    size / 1e6);
        } else {
            System.err.printf(Locale.ROOT, "\r%.1f MB", sent / 1e6);
        }
    }
}
