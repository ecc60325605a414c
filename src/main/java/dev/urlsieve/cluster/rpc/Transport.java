package dev.urlsieve.cluster.rpc;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Carries messages between members. Its failures are {@link RetryableClusterException}s. */
public interface Transport {
    /** Sends at once. The result waits for the reply. */
    Supplier<byte[]> send(Node member, Call.Lane lane, byte[] message);

    void answerWith(UnaryOperator<byte[]> receiver);
}
