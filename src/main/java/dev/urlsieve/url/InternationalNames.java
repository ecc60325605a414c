package dev.urlsieve.url;

import com.ibm.icu.text.IDNA;
import com.ibm.icu.util.ICUInputTooLongException;
import java.util.EnumSet;
import java.util.Set;

/** Turns an international domain name into ASCII, by UTS 46 with the URL Standard's options. */
final class InternationalNames {
    /** Unicode normalisation is quadratic in a run of combining marks. DNS names end at 253 bytes. */
    private static final int MAX_CHARS = 1000;

    private static final IDNA UTS46 =
            IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_ASCII | IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ);

    /** ICU has no switch for CheckHyphens and VerifyDnsLength, which the Standard turns off. */
    private static final Set<IDNA.Error> TOLERATED = EnumSet.of(
            IDNA.Error.LEADING_HYPHEN,
            IDNA.Error.TRAILING_HYPHEN,
            IDNA.Error.HYPHEN_3_4,
            IDNA.Error.EMPTY_LABEL,
            IDNA.Error.LABEL_TOO_LONG,
            IDNA.Error.DOMAIN_NAME_TOO_LONG);

    private InternationalNames() {}

    static String toAscii(String name) throws InvalidUrlException {
        if (name.length() > MAX_CHARS) {
            throw tooLong();
        }
        IDNA.Info info = new IDNA.Info();
        StringBuilder ascii = new StringBuilder();
        try {
            UTS46.nameToASCII(name, ascii, info);
        } catch (ICUInputTooLongException e) {
            throw tooLong();
        }
        if (!TOLERATED.containsAll(info.getErrors())) {
            throw new InvalidUrlException("the host is not a valid international domain name");
        }
        return ascii.toString();
    }

    /** For people to read. A label that can't be decoded stays recognisable. */
    static String toUnicode(String label) {
        return label.length() > MAX_CHARS
                ? label
                : UTS46.labelToUnicode(label, new StringBuilder(), new IDNA.Info())
                        .toString();
    }

    private static InvalidUrlException tooLong() {
        return new InvalidUrlException("the international domain name is longer than " + MAX_CHARS + " characters");
    }
}
