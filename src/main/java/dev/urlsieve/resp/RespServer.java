package dev.urlsieve.resp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.urlsieve.config.Limits;
import dev.urlsieve.config.Settings;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.filter.RequestBudget;
import dev.urlsieve.metrics.Series;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ResourceLeakDetector;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.web.server.Ssl;
import org.springframework.boot.web.server.WebServerSslBundle;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Listens on the HTTP server's address, and with its TLS if it has any, so that keys are as safe here as there. */
@Component
@ConditionalOnExpression("'${urlsieve.resp.port}' != ''")
class RespServer implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(RespServer.class);

    private static final int MOST_CONNECTIONS = 10_000;
    private static final int MOST_READ_BYTES = 256 * 1024;
    private static final int READS_IN_A_ROW = 4;
    private static final Duration SHUTDOWN_PATIENCE = Duration.ofSeconds(30);

    private final EventLoops loops = new EventLoops();

    private final AtomicInteger connections = new AtomicInteger();
    private final AtomicBoolean isStopping = new AtomicBoolean();
    private final InetSocketAddress address;
    private final @Nullable Supplier<SslHandler> tls;
    private final Port port;
    private final long mostConnections;
    private @Nullable Channel listener;

    RespServer(
            Settings settings,
            ServerProperties http,
            SslBundles bundles,
            Engine engine,
            RequestBudget budget,
            MeterRegistry meters) {
        Limits limits = settings.limits();
        address = new InetSocketAddress(
                http.getAddress(), requireNonNull(settings.resp().port()));
        tls = tlsOf(http.getSsl(), bundles);
        Series series = new Series(meters);
        Map<Verb, LongAdder> counts = Maps.toMap(EnumSet.allOf(Verb.class), verb -> new LongAdder());
        counts.forEach((verb, count) -> series.with("command", verb.word)
                .counter("resp.commands", "Commands received on the Redis port", count, LongAdder::sum));
        port = new Port(
                engine, limits, settings.resp(), budget, loops, ConcurrentHashMap.newKeySet(), counts, isStopping::get);
        // A quarter as much again as HTTP's connections may take.
        double affordable = Runtime.getRuntime().maxMemory() * limits.connectionMemoryShare() / 4 / Intake.OWN_BYTES;
        mostConnections = (long) Math.max(1, Math.min(MOST_CONNECTIONS, affordable));
        series.gauge("resp.connections", "Open connections to the Redis port", connections::get);
    }

    @Override
    public void start() {
        // Its sampling takes a stack trace for one buffer in 128.
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        int mostUnread = port.limits().batchBytes();
        ChannelFuture bound = new ServerBootstrap()
                .group(loops.first)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, new WriteBufferWaterMark(mostUnread, mostUnread))
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new AdaptiveRecvByteBufAllocator(512, 2048, MOST_READ_BYTES).maxMessagesPerRead(READS_IN_A_ROW))
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        accept(channel);
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new InvalidConfigurationPropertyValueException(
                    "urlsieve.resp.port", address.getPort(), bound.cause().toString());
        }
        listener = bound.channel();
        LOG.info("The Redis port is {}", ((InetSocketAddress) listener.localAddress()).getPort());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel too.
    private void accept(SocketChannel channel) {
        if (tls != null) {
            channel.pipeline().addLast(tls.get());
        }
        channel.closeFuture().addListener(closed -> connections.decrementAndGet());
        if (connections.incrementAndGet() > mostConnections) {
            channel.writeAndFlush(Unpooled.copiedBuffer("-ERR max number of clients reached\r\n", UTF_8))
                    .addListener(ChannelFutureListener.CLOSE);
        } else {
            channel.pipeline().addLast(new Connection(channel, port));
        }
    }

    /** Commands under way are finished and answered. */
    @Override
    public void stop() {
        requireNonNull(listener).close().awaitUninterruptibly();
        listener = null;
        isStopping.set(true);
        loops.awaitTurn();
        CompletableFuture.allOf(port.waitingRounds().toArray(CompletableFuture[]::new))
                .orTimeout(SHUTDOWN_PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .exceptionally(unfinished -> {
                    LOG.warn("Some commands are still running, and will get no reply");
                    return null;
                })
                .join();
        loops.shutDown();
    }

    @Override
    public boolean isRunning() {
        return listener != null;
    }

    private static @Nullable Supplier<SslHandler> tlsOf(@Nullable Ssl ssl, SslBundles bundles) {
        if (ssl == null || !ssl.isEnabled()) {
            return null;
        }
        SslBundle bundle = WebServerSslBundle.get(ssl, bundles);
        AtomicReference<SSLContext> context = new AtomicReference<>(bundle.createSslContext());
        if (ssl.getBundle() != null) {
            bundles.addBundleUpdateHandler(ssl.getBundle(), renewed -> context.set(renewed.createSslContext()));
        }
        return () -> {
            SSLEngine engine = requireNonNull(context.get()).createSSLEngine();
            engine.setUseClientMode(false);
            engine.setNeedClientAuth(ssl.getClientAuth() == Ssl.ClientAuth.NEED);
            Optional.ofNullable(bundle.getOptions().getEnabledProtocols()).ifPresent(engine::setEnabledProtocols);
            Optional.ofNullable(bundle.getOptions().getCiphers()).ifPresent(engine::setEnabledCipherSuites);
            return new SslHandler(engine);
        };
    }
}
