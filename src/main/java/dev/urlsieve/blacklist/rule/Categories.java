package dev.urlsieve.blacklist.rule;

import dev.urlsieve.filter.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The names by which rules are grouped, such as "malware". Letter case makes no difference. */
public final class Categories {
    /** Of one rule, or of one policy. */
    public static final int MAX_COUNT = 256;

    private static final int MAX_CHARS = 64;
    private static final Pattern NOT_IN_NAME = Pattern.compile("[^\\p{L}\\p{M}\\p{N}_.:-]+");

    private Categories() {}

    public static String checked(String name) {
        if (name.isEmpty()
                || name.length() > MAX_CHARS
                || NOT_IN_NAME.matcher(name).find()) {
            throw Refusal.invalid("A category has 1 to %d letters, digits and the signs _ . : -, and '%s' doesn't."
                    .formatted(MAX_CHARS, Refusal.excerpt(name)));
        }
        return name.toLowerCase(Locale.ROOT);
    }

    /** The folder that an archive's member lies in, if any. */
    public static List<String> ofMember(String path) {
        String folder = StringUtils.substringAfterLast("/" + StringUtils.substringBeforeLast("/" + path, "/"), '/');
        String name = StringUtils.left(
                NOT_IN_NAME.matcher(folder.toLowerCase(Locale.ROOT)).replaceAll("-"), MAX_CHARS);
        return name.isEmpty() ? List.of() : List.of(name);
    }
}
