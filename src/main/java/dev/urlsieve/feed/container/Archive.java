package dev.urlsieve.feed.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.filter.Meter;
import dev.urlsieve.filter.Refusal;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Predicate;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Steps through the files of a zip or tar archive. Nothing is written under a member's name. */
record Archive(Format format, Allowance allowance, IOFunction<InputStream, InputStream> unpack) {
    private static final int TAR_BLOCK_BYTES = 512;
    static final int SIGNATURE_BYTES = TAR_BLOCK_BYTES;
    private static final int ZIP_END_BYTES = 22;
    private static final int MAX_MEMBERS = 10_000;
    private static final int MAX_NAME_CHARS = 1_000;

    /** The library holds a member's header in memory, whatever size that claims. */
    private static final int MAX_HEADER_BYTES = 4 << 20;

    enum Format {
        ZIP,
        TAR
    }

    static @Nullable Format formatOf(byte[] start) {
        if (ZipArchiveInputStream.matches(start, start.length) && start[2] < ' ') {
            return Format.ZIP;
        }
        return TarArchiveInputStream.matches(start, start.length) ? Format.TAR : null;
    }

    /** A zip ends in a record of 22 bytes, and then a comment. */
    static void checkZipEnd(TempFile zip) throws IOException {
        String tail = new String(zip.tail(ZIP_END_BYTES + Character.MAX_VALUE), ISO_8859_1);
        if (tail.lastIndexOf("PK\5\6", tail.length() - ZIP_END_BYTES) < 0) {
            throw new EOFException();
        }
    }

    /** All members together stay within the limit, whether they are wanted or not. */
    void read(InputStream bytes, Predicate<String> isWanted, Container.Lists lists) throws IOException {
        Meter headers = new Meter(bytes);
        ArchiveInputStream<?> archive =
                format == Format.ZIP ? new ZipArchiveInputStream(headers) : new TarArchiveInputStream(headers);
        long left = allowance.maxBytes();
        long lastSize = 0;
        for (int members = 0; ; members++) {
            headers.allow(MAX_HEADER_BYTES, () -> Refusal.invalid("The archive has a header that is far too long."));
            ArchiveEntry entry = archive.getNextEntry();
            if (entry == null) {
                checkTarEnd(headers, lastSize);
                break;
            }
            headers.allow(Long.MAX_VALUE, allowance::tooLarge);
            lastSize = entry.getSize();
            check(entry, members, left, archive);
            Meter member = new Meter(CloseShieldInputStream.wrap(archive)).allow(left, allowance::tooLarge);
            String name =
                    StringUtils.stripStart(entry.getName().replace('\\', '/').replaceFirst("^(\\./)+", ""), "/");
            if (isFile(entry) && isWanted.test(name)) {
                try (Meter list = new Meter(unpack.apply(CloseShieldInputStream.wrap(member)))) {
                    lists.read(name, list.allow(left, allowance::tooLarge));
                    left = list.left();
                }
            }
            IOUtils.consume(member);
            left = Math.min(left, member.left());
        }
        // A compressed archive's checksum comes after its last member.
        IOUtils.consume(bytes);
    }

    /** The library takes a stream that stops between members for a whole archive. A tar ends in a block of zeros. */
    private void checkTarEnd(Meter headers, long lastSize) throws EOFException {
        long afterLast = MAX_HEADER_BYTES - headers.left() - Math.floorMod(-lastSize, TAR_BLOCK_BYTES);
        if (format == Format.TAR && afterLast < TAR_BLOCK_BYTES) {
            throw new EOFException();
        }
    }

    private void check(ArchiveEntry entry, int members, long left, ArchiveInputStream<?> archive) {
        if (entry.getSize() > left) {
            throw allowance.tooLarge();
        }
        if (members == MAX_MEMBERS || entry.getName().length() > MAX_NAME_CHARS) {
            throw Refusal.invalid("An archive can have %d members, with names of %d characters."
                    .formatted(MAX_MEMBERS, MAX_NAME_CHARS));
        }
        if (!entry.isDirectory() && !archive.canReadEntryData(entry)) {
            throw Refusal.invalid("The archive is encrypted, or packed in a way that can't be read. Unpack it first.");
        }
    }

    private static boolean isFile(ArchiveEntry entry) {
        return !entry.isDirectory()
                && !(entry instanceof TarArchiveEntry tar && (tar.isSymbolicLink() || tar.isLink()));
    }
}
