package dev.urlsieve.http;

import dev.urlsieve.cluster.Cluster;
import dev.urlsieve.cluster.ClusterStatus;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.storage.FilterStore;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ClusterController {
    private final FilterStore store;

    ClusterController(FilterStore store) {
        this.store = store;
    }

    @GetMapping("/v1/cluster")
    ClusterStatus status(HttpServletRequest request) {
        FormFields.ofQuery(request);
        return cluster().status();
    }

    @DeleteMapping("/v1/cluster/members/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void remove(@PathVariable String id, HttpServletRequest request) {
        String accept = FormFields.ofQuery(request, "acceptDataLoss").text("acceptDataLoss");
        cluster().removeMember(id, Fields.isTrue("acceptDataLoss", accept));
    }

    private Cluster cluster() {
        if (store instanceof Cluster cluster) {
            return cluster;
        }
        throw new Refusal(
                Refusal.Kind.NOT_FOUND,
                "This is a single node. Set urlsieve.cluster.address and .members to run a cluster.");
    }
}
