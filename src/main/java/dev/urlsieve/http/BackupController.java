package dev.urlsieve.http;

import dev.urlsieve.registry.FilterRegistry;
import dev.urlsieve.storage.file.Backups;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class BackupController {
    private final FilterRegistry registry;
    private final Bodies bodies;
    private final RequestMemory memory;

    BackupController(FilterRegistry registry, Bodies bodies, RequestMemory memory) {
        this.registry = registry;
        this.bodies = bodies;
        this.memory = memory;
    }

    @GetMapping("/v1/filters/{name}/backup")
    void backup(@PathVariable String name, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        FormFields.ofQuery(request);
        memory.leaseOf(request).add(Bodies.STREAMING_BYTES);
        Backups.Backup backup = registry.backup(name);
        response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                ContentDisposition.attachment()
                        .filename(name + ".urlsieve")
                        .build()
                        .toString());
        backup.writeTo(response.getOutputStream());
    }

    @PostMapping("/v1/filters/{name}/restore")
    @ResponseStatus(HttpStatus.CREATED)
    StatsReply restore(@PathVariable String name, HttpServletRequest request) {
        FormFields.ofQuery(request);
        // Before the body is asked for, so that a caller who waits for that sends none in vain.
        registry.checkCanAdd(name);
        return StatsReply.of(registry.restore(name, bodies.openBinaryFile(request)));
    }
}
