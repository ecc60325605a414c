package dev.urlsieve.dedup;

import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a batch's items carry into the queue besides their URLs.
 *
 * @param force whether a seen URL is queued too
 */
public record ToQueue(boolean force, IntFunction<byte @Nullable []> dataOfItem, IntUnaryOperator priorityOfItem) {}
