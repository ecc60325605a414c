package dev.urlsieve.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.awaitility.core.ConditionFactory;
import org.springframework.util.FileSystemUtils;

/** A cluster of packaged jars. Each member's logs stay in target/clusters/NAME/member-N. */
public final class ClusterProcesses implements AutoCloseable {
    /** Generous, since members start side by side on few cores. */
    public static final ConditionFactory EVENTUALLY = await().atMost(Duration.ofMinutes(2))
            .pollDelay(Duration.ZERO)
            .pollInterval(Duration.ofMillis(200))
            .ignoreExceptionsInstanceOf(UncheckedIOException.class);

    private final Path folder;
    private final List<String> options;
    private final List<Member> everyProcess = new CopyOnWriteArrayList<>();
    private final List<Member> members = new CopyOnWriteArrayList<>();
    private final AtomicInteger turn = new AtomicInteger();

    private final Supplier<Host> hosts;
    private final String key;

    /** Three members on loopback, not yet started. */
    public ClusterProcesses(String name, List<String> options) throws IOException {
        this(name, options, 3, () -> Host.LOOPBACK, null);
    }

    public ClusterProcesses(String name, List<String> options, int size, Supplier<Host> hosts, String key)
            throws IOException {
        this.options = options;
        this.hosts = hosts;
        this.key = key;
        folder = Path.of("target", "clusters", name).toAbsolutePath();
        FileSystemUtils.deleteRecursively(folder);
        System.out.println("The members' logs are in " + folder);
        for (int i = 0; i < size; i++) {
            members.add(newMember());
        }
        members.forEach(member -> member.configure(members, options));
    }

    /** Those that belong to the cluster, dead or alive. */
    public List<Member> members() {
        return List.copyOf(members);
    }

    public Member member(int index) {
        return members.get(index);
    }

    public List<Member> living() {
        return members.stream().filter(Member::isAlive).toList();
    }

    /** Sends each request to the next member, dead or alive. */
    public Client client() {
        return new Client(
                () -> {
                    List<Member> now = members();
                    return now.get(turn.getAndIncrement() % now.size())
                            .client()
                            .servers()
                            .get();
                },
                member(0).client().headers());
    }

    /** Starts every member that isn't running, and waits for the cluster to settle. */
    public void start() throws IOException {
        for (Member member : members) {
            if (!member.isAlive()) {
                member.start();
            }
        }
        awaitSettled();
    }

    /** Adds a member that is told of only one other. */
    public Member join() throws IOException {
        Member newcomer = startOutsider(options);
        members.add(newcomer);
        awaitSettled();
        return newcomer;
    }

    /** Starts a process that tries to join with options of its own, and doesn't count it as a member. */
    public Member startOutsider(List<String> ownOptions) throws IOException {
        Member outsider = newOutsider(ownOptions);
        outsider.start();
        return outsider;
    }

    /** One that isn't started yet. */
    public Member newOutsider() {
        return newOutsider(options);
    }

    private Member newOutsider(List<String> ownOptions) {
        Member outsider = newMember();
        outsider.configure(living().subList(0, 1), ownOptions);
        return outsider;
    }

    /** Waits for the others to settle without a member that was removed through the API. */
    public void awaitGone(Member member) {
        members.remove(member);
        awaitSettled();
    }

    /** Until each member is ready, sees exactly the others, and says that no data is moving. */
    public void awaitSettled() {
        awaitSettled(EVENTUALLY.failFast(this::assertAllAlive));
    }

    /** For members under a {@link Supervisor}. */
    public void awaitSettledThroughRestarts() {
        awaitSettled(EVENTUALLY.atMost(Duration.ofMinutes(4)));
    }

    private void awaitSettled(ConditionFactory waiting) {
        List<String> addresses = members.stream().map(Member::address).toList();
        waiting.untilAsserted(() -> {
            for (Member member : members) {
                Client.Reply readiness = member.readiness();
                assertThat(readiness.status())
                        .as("%s: %s", member, readiness.text())
                        .isEqualTo(200);
                assertThat(member.addressesSeen(true))
                        .as("up for %s", member)
                        .containsExactlyInAnyOrderElementsOf(addresses);
                assertThat(member.addressesSeen(false))
                        .as("down for %s", member)
                        .isEmpty();
                assertThat(member.view().get("settled").asBoolean())
                        .as("settled for %s", member)
                        .isTrue();
            }
        });
    }

    /** As kill -9 of all at one moment. */
    public void killAll() {
        living().forEach(member -> member.process().handle().destroyForcibly());
        members.forEach(Member::kill);
    }

    @Override
    public void close() throws IOException {
        killAll();
        for (Member member : everyProcess) {
            member.discard();
        }
    }

    private Member newMember() {
        Member member = new Member(folder.resolve("member-" + everyProcess.size()), hosts.get(), key);
        everyProcess.add(member);
        return member;
    }

    private void assertAllAlive() {
        for (Member member : members) {
            if (!member.isAlive()) {
                throw new AssertionError(
                        member + " has exited:\n" + member.process().log());
            }
        }
    }
}
