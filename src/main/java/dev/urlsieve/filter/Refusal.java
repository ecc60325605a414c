package dev.urlsieve.filter;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A request that was not carried out. The message goes to the caller and says what to change. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_QUOTED_CHARS = 200;

    public enum Kind {
        INVALID,
        UNAUTHENTICATED,
        FORBIDDEN,
        NOT_FOUND,
        CONFLICT,
        KEY_REUSED,
        TOO_LARGE,
        TOO_SLOW,
        UNSUPPORTED_TYPE,
        NO_SPACE,
        /** A feed's publisher failed, or sent what can't be used. */
        UPSTREAM,
        UNAVAILABLE
    }

    private final Kind kind;
    private final Map<String, Object> figures;
    private final boolean isOfDisk;

    public Refusal(Kind kind, String detail) {
        this(kind, detail, Map.of(), false);
    }

    private Refusal(Kind kind, String detail, Map<String, Object> figures, boolean isOfDisk) {
        super(detail, null, false, false);
        this.kind = kind;
        this.figures = figures;
        this.isOfDisk = isOfDisk;
    }

    public static Refusal ofDisk(Kind kind, String detail) {
        return new Refusal(kind, detail, Map.of(), true);
    }

    public static Refusal invalid(String detail) {
        return new Refusal(Kind.INVALID, detail);
    }

    public static Refusal unavailable(String detail) {
        return new Refusal(Kind.UNAVAILABLE, detail);
    }

    public static Refusal notFound(String detail) {
        return new Refusal(Kind.NOT_FOUND, detail);
    }

    public static Refusal forbidden(String detail) {
        return new Refusal(Kind.FORBIDDEN, detail);
    }

    public static Refusal tooLarge(String detail) {
        return new Refusal(Kind.TOO_LARGE, detail);
    }

    public static Refusal unsupported(String detail) {
        return new Refusal(Kind.UNSUPPORTED_TYPE, detail);
    }

    public static Refusal conflict(String detail) {
        return new Refusal(Kind.CONFLICT, detail);
    }

    public static Refusal nameTaken(String name, String how) {
        return conflict("The filter '" + name + "' " + how + ". Delete it first, or use another name.");
    }

    public static Refusal filterGone() {
        return notFound("The filter was deleted or closed during this request.");
    }

    /** For a change to which one kind of refusal is just a no. */
    public static boolean falseIf(Kind expected, BooleanSupplier change) {
        try {
            return change.getAsBoolean();
        } catch (Refusal refusal) {
            if (refusal.kind != expected) {
                throw refusal;
            }
            return false;
        }
    }

    /** A caller's text, cut short enough to repeat in a reply. */
    public static String excerpt(String text) {
        return text.length() <= MAX_QUOTED_CHARS ? text : text.substring(0, text.offsetByCodePoints(0, 100)) + "...";
    }

    /** The same refusal, for a request that had already done part of its work. */
    public Refusal after(String progress, Map<String, Object> progressFigures) {
        return new Refusal(kind, detail() + " " + progress, new LinkedHashMap<>(progressFigures), isOfDisk);
    }

    public Kind kind() {
        return kind;
    }

    /** Whether a disk is full or failing. */
    public boolean isOfDisk() {
        return isOfDisk;
    }

    public String detail() {
        return String.valueOf(getMessage());
    }

    public Map<String, Object> figures() {
        return figures;
    }
}
