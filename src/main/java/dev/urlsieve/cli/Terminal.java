package dev.urlsieve.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.regex.Pattern;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** Output for people. It quotes URLs from anywhere, so nothing in it may steer a terminal. */
final class Terminal {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}]");

    private Terminal() {}

    /** Lines end as those of {@link #data} do, on every system. */
    static void say(String line) {
        System.out.print(plain(line) + "\n");
    }

    static void warn(String line) {
        System.err.print("urlsieve: " + plain(line) + "\n");
    }

    static void showJson(Object value) {
        System.out.println(JsonMapper.shared()
                .writerWithDefaultPrettyPrinter()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(value));
    }

    /** Unlike {@code System.out}, it tells of a closed pipe or a full disk. */
    static OutputStream data() {
        return new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
    }

    private static String plain(String text) {
        return CONTROLS.matcher(text)
                .replaceAll(control -> "\\\\u%04x".formatted(control.group().codePointAt(0)));
    }
}
