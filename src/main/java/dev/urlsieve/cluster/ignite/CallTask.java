package dev.urlsieve.cluster.ignite;

import static java.util.Objects.requireNonNull;

import dev.urlsieve.bytes.Records;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.ignite.Ignite;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.compute.ComputeJob;
import org.apache.ignite.compute.ComputeJobResult;
import org.apache.ignite.compute.ComputeTaskAdapter;
import org.apache.ignite.resources.IgniteInstanceResource;
import org.jspecify.annotations.Nullable;

/**
 * A call on its way through Ignite, whose marshaller can't read records and so is given bytes. Sent as a plain
 * closure they would be hashed twice.
 */
final class CallTask extends ComputeTaskAdapter<byte[], byte[]> {
    static final String RECEIVER = "urlsieve";

    private static final long serialVersionUID = 1;

    /** Ignite makes one with the public constructor. */
    public static final class Job implements ComputeJob, Externalizable {
        private static final long serialVersionUID = 1;

        private byte[] call = {};

        /** Asking Ignition for it would wait until the member has started. */
        @IgniteInstanceResource
        private transient @Nullable Ignite ignite;

        public Job() {}

        /** Null until the member has started. */
        @Override
        public byte @Nullable [] execute() {
            UnaryOperator<byte[]> receiver = requireNonNull(ignite)
                    .cluster()
                    .<String, UnaryOperator<byte[]>>nodeLocalMap()
                    .get(RECEIVER);
            return receiver == null ? null : receiver.apply(call);
        }

        @Override
        public void cancel() {}

        @Override
        public void writeExternal(ObjectOutput out) throws IOException {
            Records.writeBytes(call, out);
        }

        @Override
        public void readExternal(ObjectInput in) throws IOException {
            call = new byte[in.readInt()];
            in.readFully(call);
        }
    }

    @Override
    public Map<Job, ClusterNode> map(List<ClusterNode> onlyMember, byte[] call) {
        Job job = new Job();
        job.call = call;
        return Map.of(job, onlyMember.get(0));
    }

    @Override
    public byte[] reduce(List<ComputeJobResult> results) {
        return results.get(0).getData();
    }
}
