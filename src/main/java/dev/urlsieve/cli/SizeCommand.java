package dev.urlsieve.cli;

import dev.urlsieve.dedup.SizeEstimate;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "size", description = "Print what a filter would take. This needs no service")
final class SizeCommand implements Runnable {
    @Mixin
    private SizeFlags size = new SizeFlags();

    @Override
    public void run() {
        Terminal.showJson(SizeEstimate.of(FilterSettings.of(
                FilterRequest.sized(size.kind, size.expectedInsertions, size.falsePositiveRate, size.ttl))));
    }
}
