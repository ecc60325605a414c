package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.testing.GeneratedUrls;
import dev.urlsieve.testing.JarCommands;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/** Adds a file of ten million URLs to a new filter: by import, or through the {@code dedup} command on a 48 MB heap. */
record FileSide(HttpTarget target, SizedFilters filters, Path file, boolean byCommand) implements Side {
    private static final int LINES = 10_000_000;
    private static final int PAGE = 10_000;

    static Path writeFile(Path folder) throws IOException {
        Path file = folder.resolve("urls.txt");
        if (!Files.exists(file)) {
            StampedRequest page =
                    new StampedRequest(String.join("\n", Pages.generated(0).page(0, PAGE)) + "\n");
            try (FileChannel out = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                for (int batch = 0; batch < LINES / PAGE; batch++) {
                    out.write(page.forBatch(batch));
                }
                out.force(true);
            }
        }
        return file;
    }

    @Override
    public Map<String, Pass> round() throws Exception {
        String filter = filters.create();
        try {
            Pass.Meter meter = new Pass.Meter(target).start();
            Pass pass = meter.stop(byCommand ? pipe(filter) : upload(filter), LINES);
            return Map.of(Work.ADD.label(), Work.ADD.verify(pass, filters.rate));
        } finally {
            filters.delete(filter);
        }
    }

    private long upload(String filter) throws IOException {
        try (Wire wire = target.connect(0);
                FileChannel in = FileChannel.open(file)) {
            wire.send(ISO_8859_1.encode(
                    "POST /v1/filters/%s/import HTTP/1.0\r\nX-API-Key: %s\r\nContent-Length: %d\r\n\r\n"
                            .formatted(filter, HttpTarget.KEY, in.size())));
            wire.send(in.map(FileChannel.MapMode.READ_ONLY, 0, in.size()));
            wire.readLine();
        }
        return target.client().stats(filter).get("insertions").asLong();
    }

    /** The JVM's start is part of the time. */
    private long pipe(String filter) throws IOException {
        Process dedup = new JarCommands(
                        file.getParent(), "127.0.0.1:" + target.client().port(), HttpTarget.KEY)
                .prepare("dedup", filter)
                .redirectInput(file.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        return dedup.getInputStream().transferTo(OutputStream.nullOutputStream()) / (GeneratedUrls.LENGTH + 1);
    }
}
