package dev.urlsieve.config;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.stereotype.Component;

/** Spring refuses a misspelt setting in a file or flag, but not in a variable or system property. This does. */
@Component
class MisspeltSettings implements ConfigurationPropertiesBindHandlerAdvisor {
    private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("urlsieve");
    private static final Pattern OURS = Pattern.compile("(?i)urlsieve[._].*");

    /** Clients' variables, and those that Kubernetes sets for a service whose name begins like ours. */
    private static final Pattern NOT_SETTINGS =
            Pattern.compile("URLSIEVE_(KEY|URL|(\\w+_)?(SERVICE_(HOST|PORT\\w*)|PORT(_\\d+_\\w+)?))");

    private final ConfigurableEnvironment environment;

    MisspeltSettings(ConfigurableEnvironment environment) {
        this.environment = environment;
    }

    @Override
    public BindHandler apply(BindHandler parent) {
        Set<String> known = new HashSet<>();
        return new AbstractBindHandler(parent) {
            @Override
            public void onFinish(
                    ConfigurationPropertyName name, Bindable<?> target, BindContext context, @Nullable Object result)
                    throws Exception {
                super.onFinish(name, target, context, result);
                if (name.equals(ROOT)) {
                    refuseUnknown(known);
                } else if (result != null) {
                    known.add(lettersAndDigits(name.toString()));
                }
            }
        };
    }

    private void refuseUnknown(Set<String> known) {
        List<String> unknown = Stream.of(environment.getSystemEnvironment(), environment.getSystemProperties())
                .flatMap(source -> source.keySet().stream())
                .filter(name -> OURS.matcher(name).matches()
                        && !NOT_SETTINGS.matcher(name).matches())
                .filter(name -> !known.contains(lettersAndDigits(name)))
                .toList();
        if (!unknown.isEmpty()) {
            throw new IllegalArgumentException("There is no such setting: " + String.join(", ", unknown));
        }
    }

    private static String lettersAndDigits(String name) {
        return name.replaceAll("[^A-Za-z0-9]", "").toLowerCase(Locale.ROOT);
    }
}
