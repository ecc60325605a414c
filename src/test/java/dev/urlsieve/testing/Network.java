package dev.urlsieve.testing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;

/** Hosts in network namespaces of their own, on a bridge in one more. Firewall rules go into those namespaces only. */
public final class Network implements AutoCloseable {
    private static final String KEY = "key-of-the-test-network";

    private final int number = ThreadLocalRandom.current().nextInt(1, 250);
    private final String name = "usv" + ProcessHandle.current().pid();
    private final List<String> namespaces = new ArrayList<>();
    private final List<Host> hosts = new ArrayList<>();

    public Network() throws IOException {
        addNamespace(name);
        ip("-n " + name + " link add name hub up type bridge");
        ip("link add name " + name + " type veth peer name tester netns " + name);
        ip("-n " + name + " link set dev tester master hub up");
        ip("addr add " + address(1) + "/24 dev " + name);
        ip("link set dev " + name + " up");
    }

    /** Members that aren't on loopback need TLS and a key. */
    public ClusterProcesses newCluster(String clusterName, List<String> options) throws IOException {
        Certificates certificates = Certificates.create(clusterName);
        List<String> all = new ArrayList<>(certificates.options(certificates));
        all.addAll(options);
        return new ClusterProcesses(clusterName, all, 3, () -> Uncheck.get(this::newHost), KEY);
    }

    /** Adds an nftables rule, such as {@code tcp dport 9 drop}, for what reaches the host. */
    public void filterInput(Host host, String rule) throws IOException {
        host.run("nft", "add rule inet test input " + rule);
    }

    /** The host gets nothing from those others. */
    public void deafen(Host host, List<Host> to) throws IOException {
        filterInput(host, "ip saddr { " + to.stream().map(Host::address).collect(Collectors.joining(", ")) + " } drop");
    }

    public void heal() throws IOException {
        for (Host host : hosts) {
            host.run("nft", "flush chain inet test input");
        }
    }

    @Override
    public void close() throws IOException {
        ip("link del dev " + name);
        for (String namespace : namespaces) {
            ip("netns del " + namespace);
        }
    }

    private Host newHost() throws IOException {
        int index = 10 + hosts.size();
        String namespace = name + "-" + index;
        Host host = new Host(address(index), List.of("nsenter", "--net=/run/netns/" + namespace));
        addNamespace(namespace);
        ip("-n " + name + " link add name to" + index + " type veth peer name eth0 netns " + namespace);
        ip("-n " + name + " link set dev to" + index + " master hub up");
        ip("-n " + namespace + " addr add " + host.address() + "/24 dev eth0");
        ip("-n " + namespace + " link set dev eth0 up");
        ip("-n " + namespace + " link set dev lo up");
        host.run("nft", "add table inet test; add chain inet test input { type filter hook input priority 0; }");
        hosts.add(host);
        return host;
    }

    /** From the range that is set aside for tests of networks. */
    private String address(int index) {
        return "198.18." + number + "." + index;
    }

    private void addNamespace(String namespace) throws IOException {
        ip("netns add " + namespace);
        namespaces.add(namespace);
    }

    private static void ip(String arguments) throws IOException {
        Programs.run(("ip " + arguments).split(" ", -1));
    }
}
