package dev.urlsieve.cluster.membership;

import dev.urlsieve.cluster.rpc.Call;
import dev.urlsieve.cluster.rpc.Calls;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.filter.Daemons;
import java.io.Serializable;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks each member whether it sees the same members and is well, and drops one that stays sick. */
public final class Pings {
    private static final Logger LOG = LoggerFactory.getLogger(Pings.class);

    private record Pong(boolean agrees, @Nullable String diskTrouble) implements Serializable {}

    private record Ping(Set<UUID> processes) implements Call<Membership, Pong> {
        @Override
        public Pong runOn(Membership other) {
            boolean agrees = other.lease.hasObserved(processes)
                    && other.roster().processes().equals(processes);
            return new Pong(agrees, other.disk.trouble());
        }

        @Override
        public Lane lane() {
            return Lane.PINGS;
        }
    }

    private final Membership membership;
    private final Calls calls;
    private final Set<UUID> beingPinged = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("ping"));

    public Pings(Membership membership, Calls calls) {
        this.membership = membership;
        this.calls = calls;
    }

    /** From one thread, each {@link Lease#BEAT}. */
    public void round() {
        Roster roster = membership.roster();
        membership.sickList.beginRound(roster);
        roster.online().forEach(member -> ping(member, roster.processes()));
        for (Node sick : membership.sickList.toDrop(roster)) {
            String why = membership.sickList.describe(sick) + " That member is dropped, and exits.";
            membership.topology.drop(sick, why);
            LOG.error("{}", why);
        }
    }

    public void close() {
        threads.shutdown();
    }

    /** One at a time to each, on a thread of its own, since sending to a silent member blocks. */
    private void ping(Node member, Set<UUID> processes) {
        if (beingPinged.add(member.process())) {
            threads.execute(() -> {
                try {
                    membership.lease.ask(member.process(), processes, () -> {
                        Pong pong = calls.call(member, new Ping(processes));
                        membership.sickList.noteAnswer(member, pong.diskTrouble);
                        return pong.agrees;
                    });
                } catch (RetryableClusterException failure) {
                    if (failure.isOfMemberStarting()) {
                        membership.sickList.noteAnswer(member, null);
                    }
                } finally {
                    beingPinged.remove(member.process());
                }
            });
        }
    }
}
