package dev.urlsieve.http;

import dev.urlsieve.filter.MemoryBudget;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * Makes connections whose long heads draw on a shared budget. An idle connection is small, so thousands may be open, but
 * Jetty's parser keeps the room of its longest head, and a few hundred of the longest would fill a small heap.
 */
final class HeadMemory extends HttpConnectionFactory {
    /** Within this, a head is part of what every connection is allowed. */
    private static final int OWN_BYTES = 3 * 1024;

    /** A head's text is in a builder that doubles, and in strings. */
    private static final int COPIES = 3;

    private static final int FIELD_BYTES = 128;
    private static final int KEPT_BYTES = 32 * 1024;

    private final MemoryBudget budget;

    HeadMemory(HttpConfiguration config, MemoryBudget budget) {
        super(config);
        this.budget = budget;
    }

    @Override
    public Connection newConnection(Connector connector, EndPoint endPoint) {
        return configure(new Counted(connector, endPoint), connector, endPoint);
    }

    private final class Counted extends SelectorConnection {
        private final MemoryBudget.Account memory = budget.openAccount();
        private long heldBytes;
        private int fields;

        Counted(Connector connector, EndPoint endPoint) {
            super(HeadMemory.this.getHttpConfiguration(), (ServerConnector) connector, endPoint);
        }

        @Override
        protected RequestHandler newRequestHandler() {
            return new RequestHandler() {
                @Override
                public void parsedHeader(HttpField field) {
                    fields++;
                    super.parsedHeader(field);
                }

                @Override
                public boolean headerComplete() {
                    if (!hasRoom()) {
                        throw new HttpException.RuntimeException(HttpStatus.SERVICE_UNAVAILABLE.value());
                    }
                    fields = 0;
                    boolean isComplete = super.headerComplete();
                    hadBody = getParser().hasContent();
                    if (heldBytes > KEPT_BYTES) {
                        getGenerator().setPersistent(false);
                    }
                    return isComplete;
                }
            };
        }

        /** For a head that stops half way. */
        @Override
        public void fillInterested(Callback onInput) {
            if (hasRoom()) {
                super.fillInterested(onInput);
            } else {
                close();
            }
        }

        /** For trailers that do. */
        @Override
        public void asyncReadFillInterested() {
            if (!hasRoom()) {
                getEndPoint().close();
            }
            super.asyncReadFillInterested();
        }

        @Override
        public void onClose(@Nullable Throwable cause) {
            memory.close();
            super.onClose(cause);
        }

        private boolean hasRoom() {
            long bytes = (long) COPIES * getParser().getHeaderLength() + (long) FIELD_BYTES * fields - OWN_BYTES;
            if (bytes > heldBytes && !memory.tryResize(bytes)) {
                return false;
            }
            heldBytes = Math.max(heldBytes, bytes);
            return true;
        }
    }
}
