package dev.urlsieve.storage.file;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Names a stored file that can't be read, and says why. */
public final class DamagedFileException extends IOException {
    private static final long serialVersionUID = 1;

    public DamagedFileException(Path file, String why) {
        super("The file " + file + " can't be read: " + why + ".");
    }

    public DamagedFileException(Path file, IOException cause) {
        this(file, describe(cause));
    }

    static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "it is missing";
        }
        return failure instanceof EOFException ? "it is cut off" : String.valueOf(failure.getMessage());
    }
}
