package dev.urlsieve.config;

import dev.urlsieve.filter.FilterRequest;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** The defaults, and what each setting means, are in application.yml. */
@ConfigurationProperties(prefix = "urlsieve", ignoreUnknownFields = false)
public record Settings(Map<String, FilterRequest> filters, Limits limits) {}
