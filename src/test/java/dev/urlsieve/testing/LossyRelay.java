package dev.urlsieve.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Passes every request on, and hangs up in place of some replies: by then the service has acted. */
public final class LossyRelay implements AutoCloseable {
    public final AtomicInteger connections = new AtomicInteger();
    public final AtomicInteger lost = new AtomicInteger();

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    public LossyRelay(int servicePort, Predicate<String> losesReply) throws IOException {
        threads.execute(() -> {
            while (!listener.isClosed()) {
                try {
                    Socket caller = listener.accept();
                    Socket service = new Socket(InetAddress.getLoopbackAddress(), servicePort);
                    connections.incrementAndGet();
                    threads.execute(() -> pass(caller, service, request -> false));
                    threads.execute(() -> pass(service, caller, losesReply));
                } catch (IOException closed) {
                    return;
                }
            }
        });
    }

    public String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private void pass(Socket from, Socket to, Predicate<String> loses) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[8192];
            for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
                if (loses.test(new String(buffer, 0, length, ISO_8859_1))) {
                    lost.incrementAndGet();
                    return;
                }
                to.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException expected) {
            // The other direction has hung up.
        }
    }
}
