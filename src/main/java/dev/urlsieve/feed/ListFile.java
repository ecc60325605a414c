package dev.urlsieve.feed;

import dev.urlsieve.feed.container.Allowance;
import dev.urlsieve.feed.container.Container;
import dev.urlsieve.feed.container.TextStreams;
import dev.urlsieve.feed.container.Uploads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A user's file of entries, and what the user says about its layout.
 *
 * @param column see {@link Tables#read}
 * @param members see {@link Container#read}
 */
public record ListFile(
        InputStream bytes,
        Charset charset,
        @Nullable String column,
        @Nullable String members,
        Allowance allowance,
        int maxEntryBytes) {
    public static final List<String> FIELDS = List.of("column", "members");

    void readEach(boolean checksFirst, Container.Lists lists) {
        try {
            new Container(allowance)
                    .read(
                            bytes,
                            members,
                            checksFirst,
                            (name, list) -> lists.read(name, TextStreams.decode(list, charset)));
        } catch (IOException e) {
            throw Uploads.unreadable(e);
        }
    }
}
