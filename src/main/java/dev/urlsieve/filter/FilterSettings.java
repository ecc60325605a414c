package dev.urlsieve.filter;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A filter's checked settings. Two requests that mean the same give equal ones.
 *
 * @param expansion as given to BF.RESERVE. Only 0 has an effect: it ends adds at the expected count
 */
public record FilterSettings(
        FilterKind kind,
        long expectedInsertions,
        double falsePositiveRate,
        int sampleSize,
        Normalize normalize,
        boolean sortQuery,
        boolean keepFragment,
        List<String> dropParams,
        @Nullable Ttl ttl,
        @Nullable Integer expansion,
        int maxAttempts) {

    public static final int MAX_SAMPLE_SIZE = 100_000;

    public static final double TIGHTEST_RATE = 1e-12;
    public static final int MAX_EXPANSION = 32_768;

    private static final long MAX_INSERTIONS = 1_000_000_000_000L;
    private static final int DEFAULT_SAMPLE_SIZE = 1_000;
    private static final int DEFAULT_ATTEMPTS = 5;
    private static final int MAX_ATTEMPTS = 1_000;
    private static final int MAX_DROP_PARAMS = 256;
    private static final Pattern PARAM_NAME = Pattern.compile("[^\\s*&=;#?,%]{1,128}\\*?|\\*");

    public static FilterSettings of(FilterRequest request) {
        FilterKind kind = Fields.choice("kind", request.kind(), FilterKind.DEDUP);
        long insertions = requireNonNullElse(request.expectedInsertions(), kind.defaultInsertions);
        double rate = requireNonNullElse(request.falsePositiveRate(), kind.defaultRate);
        int sampleSize = requireNonNullElse(request.sampleSize(), DEFAULT_SAMPLE_SIZE);
        FilterSettings settings = new FilterSettings(
                kind,
                Fields.between("expectedInsertions", insertions, 1L, MAX_INSERTIONS),
                Fields.between("falsePositiveRate", rate, TIGHTEST_RATE, kind.loosestRate),
                Fields.between("sampleSize", sampleSize, 0, MAX_SAMPLE_SIZE),
                Fields.choice("normalize", request.normalize(), Normalize.STANDARD),
                requireNonNullElse(request.sortQuery(), false),
                requireNonNullElse(request.keepFragment(), false),
                paramNames(requireNonNullElse(request.dropParams(), List.of())),
                request.ttl() == null ? null : Ttl.parse(request.ttl()),
                request.expansion() == null ? null : Fields.between("expansion", request.expansion(), 0, MAX_EXPANSION),
                Fields.between(
                        "maxAttempts", requireNonNullElse(request.maxAttempts(), DEFAULT_ATTEMPTS), 1, MAX_ATTEMPTS));
        settings.checkOptionsApply();
        return settings;
    }

    /** A request that gives these settings, whatever the defaults may become. */
    public FilterRequest asRequest() {
        return new FilterRequest(
                kind.toString(),
                expectedInsertions,
                falsePositiveRate,
                sampleSize,
                normalize.toString(),
                sortQuery,
                keepFragment,
                dropParams,
                ttl == null ? null : ttl.toString(),
                expansion,
                maxAttempts == DEFAULT_ATTEMPTS ? null : maxAttempts);
    }

    /** Whether dropParams can hold it as one name. */
    public static boolean isParamName(String name) {
        return !name.endsWith("*") && PARAM_NAME.matcher(name).matches();
    }

    private void checkOptionsApply() {
        if (kind == FilterKind.BLACKLIST && maxAttempts != DEFAULT_ATTEMPTS) {
            throw Refusal.invalid("maxAttempts is for dedup filters only, as a blacklist has no queue.");
        }
        boolean hasUrlOptions = sortQuery || keepFragment || !dropParams.isEmpty();
        if (kind == FilterKind.BLACKLIST && (hasUrlOptions || normalize != Normalize.STANDARD || ttl != null)) {
            throw Refusal.invalid("normalize, sortQuery, keepFragment, dropParams and ttl are for dedup filters only.");
        }
        if (normalize == Normalize.NONE && hasUrlOptions) {
            throw Refusal.invalid("sortQuery, keepFragment and dropParams need normalize to be standard.");
        }
    }

    private static List<String> paramNames(List<String> names) {
        Fields.between("The number of dropParams", names.size(), 0, MAX_DROP_PARAMS);
        return names.stream().map(FilterSettings::paramName).distinct().sorted().toList();
    }

    private static String paramName(@Nullable String name) {
        if (name == null || !PARAM_NAME.matcher(name).matches()) {
            throw Refusal.invalid(
                    "Each of dropParams must be one unescaped name such as gclid, or a prefix such as utm_*, not '"
                            + Refusal.excerpt(String.valueOf(name)) + "'.");
        }
        return Ascii.toLowerCase(name);
    }
}
