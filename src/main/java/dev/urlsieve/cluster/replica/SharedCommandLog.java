package dev.urlsieve.cluster.replica;

import com.google.common.collect.Maps;
import dev.urlsieve.blacklist.command.CommandLog;
import dev.urlsieve.blacklist.match.HitLog;
import dev.urlsieve.bytes.Chunks;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.cluster.catalog.Directory;
import dev.urlsieve.cluster.membership.MemberFolder;
import dev.urlsieve.cluster.membership.Retries;
import dev.urlsieve.cluster.rpc.Call;
import dev.urlsieve.storage.file.FileSpool;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Takes a blacklist's commands to the oldest member, which puts them in order, then has every member apply them. */
record SharedCommandLog(Retries retries, MemberFolder folder, long blacklist) implements CommandLog {
    /** A part's reply is its position. */
    private record Append(long blacklist, CommandRecord record) implements Call<Directory, long[]> {
        @Override
        public long[] runOn(Directory directory) {
            return ((BlacklistReplica) directory.part(blacklist)).append(record);
        }
    }

    record CatchUp(long blacklist) implements Call.Notice<Directory> {
        @Override
        public void applyTo(Directory directory) {
            directory.partIfKnown(blacklist).ifPresent(part -> ((BlacklistReplica) part).catchUp());
        }
    }

    private record ReportHits(long blacklist) implements Call<Directory, HitLog.Report> {
        @Override
        public HitLog.Report runOn(Directory directory) {
            return directory
                    .partIfKnown(blacklist)
                    .map(part -> ((BlacklistReplica) part).hits())
                    .orElse(HitLog.Report.NONE);
        }
    }

    @Override
    public List<HitLog.Report> gatherHits() {
        return retries.get(() -> {
            List<HitLog.Report> reports = new ArrayList<>();
            retries.calls()
                    .callEach(
                            Maps.toMap(retries.membership().roster().online(), member -> new ReportHits(blacklist)),
                            (member, report) -> reports.add(report));
            return reports;
        });
    }

    @Override
    public long[] submit(Records.Content command) {
        // All of a feed is read before any is sent, so a bad or slow one troubles no other member.
        try (FileSpool spool = folder.newSpool()) {
            List<Records.Content> parts = new ArrayList<>();
            byte[] rest = Chunks.cut(command, chunk -> parts.add(spool.keep(chunk)));
            List<Long> positions = parts.stream()
                    .map(part -> append(CommandRecord.part(Records.encode(0, part)))[0])
                    .toList();
            long[] result = append(new CommandRecord(UUID.randomUUID(), positions, rest));
            retries.onAll(new CatchUp(blacklist));
            return result;
        }
    }

    private long[] append(CommandRecord record) {
        return retries.getSlowly(
                () -> retries.calls().call(retries.membership().roster().oldest(), new Append(blacklist, record)));
    }
}
