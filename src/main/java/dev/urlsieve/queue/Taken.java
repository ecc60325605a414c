package dev.urlsieve.queue;

import org.jspecify.annotations.Nullable;

/** An item that has been taken at least once. */
final class Taken {
    /** Stored by position. */
    enum Status {
        WAITING,
        LEASED,
        DELAYED,
        FAILED
    }

    /** @param until when a lease or a delay ends */
    record State(Status status, long until, int attempts, int lease) {
        static final State UNTRIED = new State(Status.WAITING, 0, 0, 0);

        boolean isTimed() {
            return status == Status.LEASED || status == Status.DELAYED;
        }
    }

    final byte[] bytes;
    final long key;
    final int priority;

    /** Items of one priority are first taken in the order of their age, so this gives that order. */
    final long order;

    State state;

    /** Among those that have the same end. */
    @Nullable
    Taken previous;

    @Nullable
    Taken next;

    Taken(byte[] bytes, int priority, long order, State state) {
        this.bytes = bytes;
        this.key = ItemBytes.key(bytes, 0);
        this.priority = priority;
        this.order = order;
        this.state = state;
    }

    Item asItem() {
        return new Item(bytes, state.lease, state.attempts);
    }
}
