package dev.urlsieve.storage.file;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.feed.container.Uploads;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.Refusal;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StreamCorruptedException;

/** The file that a filter's contents travel in. */
public final class Backups {
    private interface Step<T> {
        T read() throws IOException;
    }

    /** A backup, read as far as its definition. */
    public record Opened(FilterDefinition definition, DataInputStream contents) {}

    /** Writes a filter's backup. Only the stream's own failures are {@link IOException}s. */
    public interface Backup {
        void writeTo(OutputStream out) throws IOException;
    }

    private Backups() {}

    public static Backup of(FilterDefinition definition, Records.Content contents) {
        Records.Content file = out -> {
            Definitions.write(definition, out);
            contents.write(out);
        };
        return out -> FramedStreams.write(FileType.BACKUP, file, out);
    }

    public static Opened open(InputStream backup) {
        return reading(() -> {
            DataInputStream content = FramedStreams.open(FileType.BACKUP, backup);
            return new Opened(Definitions.read(content), content);
        });
    }

    /** Has the reader take all of the contents. */
    public static void readAll(DataInputStream contents, Records.Reader reader) {
        reading(() -> {
            reader.read(contents);
            FramedStreams.expectEnd(contents);
            return contents;
        });
    }

    /** Tells a fault in the upload, which is the caller's to fix, from a fault in our disk. */
    private static <T> T reading(Step<T> step) {
        try {
            return step.read();
        } catch (StreamCorruptedException | EOFException e) {
            throw Refusal.invalid("This is not a whole, undamaged backup: " + DamagedFileException.describe(e)
                    + ". Send the file unchanged, as curl -X POST -T FILE does.");
        } catch (IOException e) {
            throw Uploads.unreadable(e);
        }
    }
}
