package dev.urlsieve.config;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Hides the variables that Kubernetes sets for each Service. One named urlsieve-resp would otherwise set our Redis port
 * to "tcp://10.0.0.1:6379", and one named server the HTTP port.
 */
public final class ServiceLinks implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
    private static final Pattern LINK =
            Pattern.compile("(?s)\\w+_(SERVICE_(HOST|PORT\\w*)=|PORT_\\d+_\\w+=|PORT=(tcp|udp|sctp)://).*");

    static Map<String, Object> otherVariables(ConfigurableEnvironment environment) {
        return Map.copyOf(Maps.filterEntries(
                environment.getSystemEnvironment(),
                it -> !LINK.matcher(it.toString()).matches()));
    }

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        var kept = new SystemEnvironmentPropertySource(name, otherVariables(event.getEnvironment()));
        event.getEnvironment().getPropertySources().replace(name, kept);
    }
}
