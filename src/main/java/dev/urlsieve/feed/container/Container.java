package dev.urlsieve.feed.container;

import dev.urlsieve.filter.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.SequenceInputStream;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** Gives the bytes of each list in an upload, which may be compressed, an archive, or both. */
public final class Container {
    /** Holds the first block of any kind of compression. */
    private static final int PACKED_HEAD_BYTES = 1 << 20;

    public interface Lists {
        /** The name is its path in the archive, or empty. */
        void read(String name, InputStream bytes) throws IOException;
    }

    private final Allowance allowance;
    private long reservedBytes;

    public Container(Allowance allowance) {
        this.allowance = allowance;
    }

    /**
     * An archive is unpacked twice: first to choose its members and to see that it is whole and within the limit.
     *
     * @param members a glob that chooses an archive's members
     * @param checksFirst whether to do the same for one compressed file, which costs far less than to load it
     */
    public void read(InputStream upload, @Nullable String members, boolean checksFirst, Lists lists)
            throws IOException {
        PushbackInputStream in = Compression.peekable(CloseShieldInputStream.wrap(upload));
        boolean isPacked = Compression.begins(in);
        byte[] head = in.readNBytes(isPacked ? PACKED_HEAD_BYTES : Archive.SIGNATURE_BYTES);
        InputStream whole = new SequenceInputStream(new ByteArrayInputStream(head), in);
        Archive.Format format = Archive.formatOf(unpackedStart(head));
        if (format == null && members != null) {
            throw Refusal.invalid("members chooses files of a zip or tar archive, and this is none. Leave it out.");
        }
        if (format == null && !(isPacked && checksFirst)) {
            readWhole(whole, bytes -> lists.read("", bytes));
            return;
        }
        try (TempFile copy = TempFile.copyOf(whole, allowance)) {
            if (format == null) {
                readWhole(copy.open(), IOUtils::consume);
                readWhole(copy.open(), bytes -> lists.read("", bytes));
            } else {
                if (format == Archive.Format.ZIP && !isPacked) {
                    Archive.checkZipEnd(copy);
                }
                Archive archive = new Archive(format, allowance, this::unpack);
                MemberChoice choice = new MemberChoice(members);
                readWhole(
                        copy.open(),
                        bytes -> archive.read(bytes, choice::offer, (name, list) -> IOUtils.consume(list)));
                Set<String> chosen = choice.chosen();
                readWhole(copy.open(), bytes -> archive.read(bytes, chosen::contains, lists));
            }
        }
    }

    private void readWhole(InputStream packed, IOConsumer<InputStream> reader) throws IOException {
        try (InputStream bytes = allowance.limit(unpack(packed))) {
            reader.accept(bytes);
        }
    }

    private byte[] unpackedStart(byte[] head) {
        try (InputStream start = unpack(new ByteArrayInputStream(head))) {
            return start.readNBytes(Archive.SIGNATURE_BYTES);
        } catch (IOException reportedWhenItIsRead) {
            return new byte[0];
        }
    }

    /** Each pass allocates the same again, so only the largest allocation is reserved. */
    private InputStream unpack(InputStream packed) throws IOException {
        return Compression.unpack(packed, bytes -> {
            if (bytes > reservedBytes) {
                allowance.memory().accept(bytes - reservedBytes);
                reservedBytes = bytes;
            }
        });
    }
}
