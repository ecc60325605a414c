package dev.urlsieve.cluster.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.cluster.membership.NotAdmittedException;
import org.apache.ignite.IgniteException;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    @Test
    void aJoinIsTriedAgainIfTheClusterStoppedDuringItButNotAfterAnyOtherFault() {
        NullPointerException cause = new NullPointerException();
        IgniteException failedStart = new IgniteException(cause);
        assertThat(Admission.explained(failedStart)).isSameAs(failedStart);

        cause.setStackTrace(new StackTraceElement[] {
            new StackTraceElement(
                    "org.apache.ignite.internal.processors.datastructures.DataStructuresProcessor",
                    "onKernalStart0",
                    null,
                    288)
        });

        assertThat(Admission.explained(failedStart))
                .isInstanceOfSatisfying(
                        NotAdmittedException.class,
                        refused -> assertThat(refused.isForGood).isFalse());
    }
}
