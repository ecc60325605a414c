package dev.urlsieve.cluster;

import dev.urlsieve.blacklist.command.CommandLog;
import dev.urlsieve.bytes.Records;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Takes a blacklist's commands to the oldest member, which puts them in order, then has every member apply them. */
record SharedCommandLog(Member self, long blacklist) implements CommandLog {
    /** A part's reply is its position. */
    private record Append(long blacklist, CommandRecord record) implements Call<long[]> {
        @Override
        public long[] runOn(Member member) {
            return member.directory.replica(blacklist).append(record);
        }
    }

    record CatchUp(long blacklist) implements Call<Boolean> {
        @Override
        public Boolean runOn(Member member) {
            member.directory.replicaIfKnown(blacklist).ifPresent(BlacklistReplica::catchUp);
            return true;
        }
    }

    @Override
    public long[] submit(Records.Content command) {
        // All of a feed is read before any is sent, so a bad or slow one troubles no other member.
        try (FileSpool spool = self.folder.newSpool()) {
            List<Records.Content> parts = new ArrayList<>();
            byte[] rest = Chunks.cut(command, chunk -> parts.add(spool.keep(chunk)));
            List<Long> positions = parts.stream()
                    .map(part -> append(CommandRecord.part(Records.encode(0, part)))[0])
                    .toList();
            long[] result = append(new CommandRecord(UUID.randomUUID(), positions, rest));
            self.retries.onAll(new CatchUp(blacklist));
            return result;
        }
    }

    private long[] append(CommandRecord record) {
        return self.retries.get(() -> self.calls.call(self.roster().oldest(), new Append(blacklist, record)));
    }
}
