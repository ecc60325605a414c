package dev.urlsieve.filter;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A future wraps its failure. These give the failure itself, since a refusal must reach the caller as it is. */
public final class Completions {
    private Completions() {}

    public static <T> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(cause(e));
            throw e;
        }
    }

    public static Throwable cause(Throwable failure) {
        return failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
    }
}
