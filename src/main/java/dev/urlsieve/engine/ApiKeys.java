package dev.urlsieve.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides what a key may do. It keeps only digests, and compares them all in constant time. */
public final class ApiKeys {
    private static final Pattern FITS_A_HEADER = Pattern.compile("[!-~]+");
    private static final int NEW_KEY_BYTES = 32;

    private record Grant(HashCode digest, Role role) {}

    private final List<Grant> grants = new ArrayList<>();

    public ApiKeys(Map<Role, List<String>> keys) {
        keys.forEach((role, list) -> list.forEach(key -> {
            if (!FITS_A_HEADER.matcher(key).matches()) {
                throw new IllegalArgumentException(
                        "One of the " + role + " keys is empty, or holds a space or a character outside ASCII.");
            }
            grants.add(new Grant(digest(key), role));
        }));
    }

    public static String newKey() {
        byte[] secret = new byte[NEW_KEY_BYTES];
        new SecureRandom().nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }

    public boolean isEmpty() {
        return grants.isEmpty();
    }

    /** The strongest role of a key, or null if it is unknown. */
    @Nullable
    Role roleOf(@Nullable String key) {
        HashCode digest = digest(key == null ? "" : key);
        Role strongest = null;
        for (Grant grant : grants) {
            // HashCode.equals doesn't stop at the first difference.
            if (grant.digest.equals(digest) && (strongest == null || grant.role.includes(strongest))) {
                strongest = grant.role;
            }
        }
        return strongest;
    }

    private static HashCode digest(String key) {
        return Hashing.sha256().hashBytes(key.getBytes(UTF_8));
    }
}
