package dev.urlsieve.http;

import java.nio.channels.SelectableChannel;
import java.util.concurrent.Executor;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.internal.HttpConnection;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Invocable;

/**
 * Keeps a connection on its selector's thread, even after a reply that came later. Jetty would wake a thread of the pool
 * for the next request, which took a third of a single add's processor time.
 */
class SelectorConnection extends HttpConnection implements Executor {

    private final ManagedSelector selector;
    private final Callback onInput =
            Callback.from(Invocable.InvocationType.NON_BLOCKING, this::onFillable, this::onFillInterestedFailed);

    /** Of the latest request. Jetty keeps its buffer after a body, until it next finds nothing to read. */
    boolean hadBody;

    SelectorConnection(HttpConfiguration config, ServerConnector connector, EndPoint endPoint) {
        super(config, connector, endPoint);
        EndPoint plain = endPoint instanceof EndPoint.Wrapper tls ? tls.unwrap() : endPoint;
        SelectableChannel channel = (SelectableChannel) plain.getTransport();
        selector = connector.getSelectorManager().getBeans(ManagedSelector.class).stream()
                .filter(candidate -> channel.keyFor(candidate.getSelector()) != null)
                .findAny()
                .orElseThrow();
    }

    /** Runs once the selector has read from all connections that are ready. The task must never wait. */
    @Override
    public void execute(Runnable task) {
        selector.submit(unused -> task.run());
    }

    /** Jetty gives it only the task of reading on. */
    @Override
    protected Executor getExecutor() {
        return hadBody || !isRequestBufferEmpty() ? this : readOn -> fillInterested(onInput);
    }
}
