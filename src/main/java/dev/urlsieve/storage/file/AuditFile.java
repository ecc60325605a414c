package dev.urlsieve.storage.file;

import ch.qos.logback.core.ContextBase;
import ch.qos.logback.core.encoder.EchoEncoder;
import ch.qos.logback.core.rolling.FixedWindowRollingPolicy;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.FileSize;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Appends lines to audit.log, which is rotated at 64 MB. Sixteen older files are kept. */
public final class AuditFile implements Consumer<String>, AutoCloseable {
    private static final int OLD_FILES = 16;

    private final RollingFileAppender<String> appender = new RollingFileAppender<>();

    AuditFile(Path file) throws IOException {
        ContextBase context = new ContextBase();
        FixedWindowRollingPolicy names = new FixedWindowRollingPolicy();
        SizeBasedTriggeringPolicy<String> size = new SizeBasedTriggeringPolicy<>();
        Stream.of(appender, names, size).forEach(part -> part.setContext(context));
        appender.setFile(file.toString());
        appender.setEncoder(new EchoEncoder<>());
        // The name is a pattern, in which these signs would mean something else.
        names.setFileNamePattern(file.toString().replace("%", "\\%") + ".%i");
        names.setMaxIndex(OLD_FILES);
        names.setParent(appender);
        names.start();
        size.setMaxFileSize(FileSize.valueOf("64MB"));
        size.start();
        appender.setRollingPolicy(names);
        appender.setTriggeringPolicy(size);
        appender.start();
        if (!appender.isStarted()) {
            throw new IOException(file + " can't be opened for writing");
        }
    }

    @Override
    public void accept(String line) {
        appender.doAppend(line);
    }

    @Override
    public void close() {
        appender.stop();
    }
}
