package dev.urlsieve.config;

import dev.urlsieve.access.Role;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Fsync;
import dev.urlsieve.filter.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;

/** The defaults, and what each setting means, are in application.yml. */
@ConfigurationProperties(prefix = "urlsieve")
public record Settings(String dataDir, Fsync fsync, Map<String, FilterRequest> filters, Keys keys, Limits limits) {

    public Map<String, FilterSettings> checkedFilters() {
        Map<String, FilterSettings> checked = new LinkedHashMap<>();
        filters.forEach((name, request) -> {
            try {
                checked.put(name, FilterSettings.of(request));
            } catch (Refusal refusal) {
                throw new InvalidConfigurationPropertyValueException(
                        "urlsieve.filters." + name, request, refusal.detail());
            }
        });
        return checked;
    }

    public record Keys(List<String> read, List<String> write, List<String> admin) {
        public Map<Role, List<String>> byRole() {
            return Map.of(Role.READ, read, Role.WRITE, write, Role.ADMIN, admin);
        }

        @Override
        public String toString() {
            return "(hidden)";
        }
    }
}
