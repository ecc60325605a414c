package dev.urlsieve.storage;

import dev.urlsieve.feed.Uploads;
import dev.urlsieve.filter.Refusal;
import java.io.EOFException;
import java.io.IOException;
import java.io.StreamCorruptedException;

/** Tells a fault in an uploaded backup, which is the caller's to fix, from a fault in our disk. */
final class Backups {
    interface Step<T> {
        T read() throws IOException;
    }

    private Backups() {}

    static <T> T reading(Step<T> step) {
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
