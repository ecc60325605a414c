package dev.urlsieve.dedup;

import dev.urlsieve.queue.NewItems;
import java.io.Serializable;

/** An item for each key of an add. */
public record Queued(NewItems items, boolean force) implements Serializable {}
