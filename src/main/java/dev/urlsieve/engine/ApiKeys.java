package dev.urlsieve.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.urlsieve.filter.Fields;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides what a key may do. It keeps only digests, and compares them all in constant time. */
public final class ApiKeys {
    private static final Pattern FITS_A_HEADER = Pattern.compile("[!-~]+");
    private static final Pattern GLOB = Pattern.compile("[\\w.:*?-]+(@[\\w.:*?-]+)?");
    private static final int NEW_KEY_BYTES = 32;

    private record Grant(HashCode digest, Caller caller) {}

    private final List<Grant> grants = new ArrayList<>();

    /** A key with no name of its own is known by its place in the settings, such as admin[0]. */
    public ApiKeys(Map<Role, List<String>> unnamed, Map<String, NamedKey> named) {
        unnamed.forEach((role, keys) -> IntStream.range(0, keys.size())
                .forEach(i -> grant(keys.get(i), new Caller(role + "[" + i + "]", role, null))));
        named.forEach(this::grantNamed);
    }

    public static String newKey() {
        byte[] secret = new byte[NEW_KEY_BYTES];
        new SecureRandom().nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }

    public boolean isEmpty() {
        return grants.isEmpty();
    }

    /** With the strongest role that the key is listed under. */
    Caller holderOf(@Nullable String key) {
        HashCode digest = digest(key == null ? "" : key);
        Caller strongest = Caller.UNKNOWN;
        for (Grant grant : grants) {
            // HashCode.equals doesn't stop at the first difference.
            if (grant.digest.equals(digest)
                    && (!strongest.isKnown() || grant.caller.role().includes(strongest.role()))) {
                strongest = grant.caller;
            }
        }
        return strongest;
    }

    private void grantNamed(String name, NamedKey given) {
        String setting = "urlsieve.keys.named." + Fields.name("key", name);
        List<String> globs = given.filters();
        if (given.key() == null || given.role() == null) {
            throw new IllegalArgumentException(setting + " needs a key and a role.");
        }
        if (globs != null && (globs.isEmpty() || !globs.stream().allMatch(GLOB.asMatchPredicate()))) {
            throw new IllegalArgumentException(
                    setting + ".filters must list names, which may hold * and ?. For all filters, leave it out.");
        }
        Caller other = holderOf(given.key());
        if (other.isKnown()) {
            throw new IllegalArgumentException(setting + " has the same key as " + other.name + ". Give each its own.");
        }
        grant(given.key(), new Caller(name, given.role(), globs));
    }

    private void grant(String key, Caller caller) {
        if (!FITS_A_HEADER.matcher(key).matches()) {
            throw new IllegalArgumentException(
                    "The key " + caller.name + " is empty, or holds a space or a character outside ASCII.");
        }
        grants.add(new Grant(digest(key), caller));
    }

    private static HashCode digest(String key) {
        return Hashing.sha256().hashBytes(key.getBytes(UTF_8));
    }
}
