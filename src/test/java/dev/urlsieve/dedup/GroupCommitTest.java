package dev.urlsieve.dedup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.filter.Completions;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UndoLog;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class GroupCommitTest {

    private final List<String> state = new CopyOnWriteArrayList<>();
    private final BlockingQueue<List<String>> writesBegun = new LinkedBlockingQueue<>();
    private final BlockingQueue<Boolean> outcomes = new LinkedBlockingQueue<>();
    private final GroupCommit<String> commits = new GroupCommit<>(this::write, String::length);

    @Test
    void changesThatCollectDuringAWriteShareTheNext() throws InterruptedException {
        CompletableFuture<String> first = add("a");
        assertThat(writesBegun.take()).containsExactly("a");
        CompletableFuture<String> second = add("b");
        CompletableFuture<String> last = add("c");
        assertThat(first).isNotDone();

        outcomes.add(true);
        assertThat(first.join()).isEqualTo("a");
        assertThat(writesBegun.take()).containsExactly("b", "c");
        assertThat(List.of(second, last)).noneMatch(CompletableFuture::isDone);

        outcomes.add(true);
        assertThat(last.join()).isEqualTo("c");
    }

    @Test
    void aFailedWriteUndoesAndFailsAllThatRestedOnIt() throws InterruptedException {
        outcomes.add(true);
        add("stored").join();
        writesBegun.take();
        CompletableFuture<String> failing = add("a");
        writesBegun.take();
        CompletableFuture<String> later = add("b");
        CompletableFuture<String> duplicate = commits.change(undo -> new GroupCommit.Change<>("seen", null));

        outcomes.add(false);
        for (CompletableFuture<String> change : List.of(failing, later, duplicate)) {
            assertThatExceptionOfType(Refusal.class).isThrownBy(() -> Completions.await(change));
        }
        assertThat(state).containsExactly("stored");

        outcomes.add(true);
        add("c").join();
        assertThat(writesBegun).containsExactly(List.of("c"));
    }

    @Test
    void aChangeThatStopsHalfWayLeavesNothing() {
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> commits.change(undo -> {
                    make("half", undo);
                    throw Refusal.unavailable("No memory.");
                }));

        assertThat(commits.whenStored(() -> state)).isEmpty();
        assertThat(writesBegun).isEmpty();
    }

    @Test
    void aChangeThatMayNotWaitIsNotMadeWhileAnotherHasItsTurn() {
        outcomes.add(true);

        assertThat(commits.betweenChanges(() -> CompletableFuture.supplyAsync(
                                () -> commits.tryChange(undo -> make("a", undo)) == null)
                        .join()))
                .isTrue();
        assertThat(commits.tryChange(undo -> make("b", undo)).join()).isEqualTo("b");
        assertThat(state).containsExactly("b");
    }

    private CompletableFuture<String> add(String item) {
        return commits.change(undo -> make(item, undo));
    }

    private GroupCommit.Change<String, String> make(String item, UndoLog undo) {
        state.add(item);
        undo.add(() -> assertThat(state.remove(state.size() - 1)).isEqualTo(item));
        return new GroupCommit.Change<>(item, item);
    }

    private void write(List<String> records) {
        writesBegun.add(List.copyOf(records));
        if (!Uninterruptibles.takeUninterruptibly(outcomes)) {
            throw Refusal.unavailable("The disk failed.");
        }
    }
}
