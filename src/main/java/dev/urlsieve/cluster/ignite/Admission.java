package dev.urlsieve.cluster.ignite;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import com.google.common.reflect.Reflection;
import dev.urlsieve.cluster.membership.Addresses;
import dev.urlsieve.cluster.membership.NotAdmittedException;
import java.lang.reflect.InvocationTargetException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.ignite.IgniteException;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.processors.cluster.BaselineTopology;
import org.apache.ignite.internal.processors.cluster.DiscoveryDataClusterState;
import org.apache.ignite.internal.processors.datastructures.DataStructuresProcessor;
import org.apache.ignite.lang.IgniteProductVersion;
import org.apache.ignite.spi.IgniteNodeValidationResult;
import org.apache.ignite.spi.IgniteSpiContext;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.jspecify.annotations.Nullable;

/** Discovery that turns away a member which would stop the cluster. The oldest member decides, before Ignite's own checks. */
final class Admission extends TcpDiscoverySpi {
    private static final String GENERATION = "urlsieve.generation";
    private static final String ENROLLED = "urlsieve.enrolled";
    private static final String UNREACHABLE = "urlsieve.unreachable";

    private static final String NOT_YET = "This member can't join yet. ";
    private static final String RETIRED =
            "This member was taken out of its cluster, so it exits. To add it again, give it an empty data folder.";

    private final Supplier<Set<HostAndPort>> unreachable;
    private final Consumer<HostAndPort> giveWay;

    /**
     * @param unreachable the known members whose data ports this one can't reach
     * @param giveWay is told of a member that knows of later changes than this one, and so can't join through it
     */
    Admission(Supplier<Set<HostAndPort>> unreachable, Consumer<HostAndPort> giveWay) {
        this.unreachable = unreachable;
        this.giveWay = giveWay;
    }

    /** Ignite carries only the text of a refusal. */
    static RuntimeException explained(IgniteException failedStart) {
        Throwable cause = Throwables.getRootCause(failedStart);
        // Ignite 2.18 fails there if the cluster stops while this member joins.
        if (cause instanceof NullPointerException
                && Stream.of(cause.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals(DataStructuresProcessor.class.getName()))) {
            return new NotAdmittedException(NOT_YET + "The cluster stopped while it was joining.", false);
        }
        String why = String.valueOf(cause.getMessage());
        return why.startsWith(NOT_YET) || why.equals(RETIRED)
                ? new NotAdmittedException(why, why.equals(RETIRED))
                : failedStart;
    }

    /** By now Ignite has read the stored baseline. */
    @Override
    public void setNodeAttributes(Map<String, Object> attributes, IgniteProductVersion version) {
        FreshStart.install(((IgniteEx) ignite()).context());
        BaselineTopology stored = state().baselineTopology();
        attributes.put(GENERATION, generationOf(stored));
        attributes.put(ENROLLED, Joiner.on(' ').join(idsIn(stored)));
        attributes.put(UNREACHABLE, Joiner.on(' ').join(unreachable.get()));
        super.setNodeAttributes(attributes, version);
    }

    /** A plugin could check a member too, but only after Ignite had advised wiping the one with the newest data. */
    @Override
    public IgniteSpiContext getSpiContext() {
        IgniteSpiContext context = super.getSpiContext();
        return Reflection.newProxy(IgniteSpiContext.class, (proxy, method, arguments) -> {
            if (method.getName().equals("validateNode")
                    && arguments[0] instanceof ClusterNode joiner
                    && arguments.length == 1) {
                String why = whyNot(joiner);
                if (why != null) {
                    return new IgniteNodeValidationResult(
                            joiner.id(), "The member at " + joiner.addresses() + " was told: " + why, why);
                }
            }
            try {
                return method.invoke(context, arguments);
            } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
            }
        });
    }

    private @Nullable String whyNot(ClusterNode joiner) {
        if (joiner.attribute(GENERATION) == null) {
            return "This member runs an earlier release than its cluster. Upgrade it.";
        }
        HostAndPort address = IgniteSetup.addressOf(joiner);
        List<String> itsMembers = Splitter.on(' ').omitEmptyStrings().splitToList(joiner.<String>attribute(ENROLLED));
        BaselineTopology baseline = state().baselineTopology();
        if (baseline != null && !itsMembers.isEmpty() && Collections.disjoint(itsMembers, idsIn(baseline))) {
            return "This data folder knows none of the cluster's members, so it is another cluster's. Check urlsieve.data-dir and urlsieve.cluster.members.";
        }
        long lead = joiner.<Long>attribute(GENERATION) - generationOf(baseline);
        if (lead > 0 && !state().state().active()) {
            giveWay.accept(address);
            return NOT_YET + "Members that have missed changes are giving way to it.";
        }
        if (lead < 0
                && itsMembers.contains(IgniteSetup.idOf(joiner))
                && !idsIn(baseline).contains(joiner.consistentId())) {
            return RETIRED;
        }
        if (!Addresses.isListening(Addresses.dataPortOf(address))) {
            return NOT_YET + "The others can't reach its data port, " + Addresses.dataPortOf(address) + ".";
        }
        List<String> outOfItsReach = Splitter.on(' ').splitToList(joiner.<String>attribute(UNREACHABLE));
        return Stream.concat(Stream.of(getLocalNode()), getRemoteNodes().stream())
                .map(IgniteSetup::addressOf)
                .filter(member -> outOfItsReach.contains(member.toString()))
                .map(member -> NOT_YET + "It can't reach the data port " + Addresses.dataPortOf(member) + ".")
                .findAny()
                .orElse(null);
    }

    private DiscoveryDataClusterState state() {
        return ((IgniteEx) ignite()).context().state().clusterState();
    }

    private static Set<Object> idsIn(@Nullable BaselineTopology baseline) {
        return baseline == null ? Set.of() : baseline.consistentIds();
    }

    /** It rises whenever other members are enrolled, and when a cluster starts without some. */
    private static long generationOf(@Nullable BaselineTopology baseline) {
        return baseline == null
                ? -1
                : (long) baseline.id() << Integer.SIZE
                        | baseline.branchingHistory().size();
    }
}
