package dev.urlsieve.cli;

import dev.urlsieve.filter.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "policy", description = "List a blacklist's policies, or show, set or delete one")
final class PolicyCommand extends FilterCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "POLICY", description = "By default all")
    private @Nullable String policy;

    @Option(names = "--categories", split = ",", paramLabel = "NAME", description = "Set it to take these categories")
    private List<String> categories = new ArrayList<>();

    @Option(names = "--sources", split = ",", paramLabel = "NAME", description = "Set it to take these sources")
    private List<String> sources = new ArrayList<>();

    @Option(names = "--delete")
    private boolean delete;

    @Override
    public Integer call() {
        boolean sets = !categories.isEmpty() || !sources.isEmpty();
        if ((policy == null && (sets || delete)) || (sets && delete)) {
            throw new Failure("Name a policy, and either set it or delete it.");
        }
        String path = policy == null ? "/policies" : "/policies/" + Fields.name("policy", policy);
        if (delete) {
            service().json(request("DELETE", path));
        } else {
            Terminal.showJson(
                    sets
                            ? service().json(request("PUT", path), Map.of("categories", categories, "sources", sources))
                            : service().json(request("GET", path)));
        }
        return 0;
    }
}
