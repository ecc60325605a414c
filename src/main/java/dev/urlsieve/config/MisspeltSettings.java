package dev.urlsieve.config;

import com.google.common.collect.Streams;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.stereotype.Component;

/**
 * Stops the start at a setting that nothing reads. Spring's own check passes over variables and system properties,
 * and prints the value, which may be a key or a feed's address.
 */
@Component
record MisspeltSettings(ConfigurableEnvironment environment) implements ConfigurationPropertiesBindHandlerAdvisor {
    private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("urlsieve");

    private static final Set<String> CLIENTS_VARIABLES = Set.of("URLSIEVE_KEY", "URLSIEVE_URL");

    @Override
    public BindHandler apply(BindHandler parent) {
        Set<ConfigurationPropertyName> known = new HashSet<>();
        return new AbstractBindHandler(parent) {
            @Override
            public <T> @Nullable Bindable<T> onStart(
                    ConfigurationPropertyName name, Bindable<T> target, BindContext context) {
                if (isGroup(target) && ROOT.isAncestorOf(name) && hasValue(name, context)) {
                    throw new IllegalArgumentException(name + " is a group of settings, and takes no value itself");
                }
                return super.onStart(name, target, context);
            }

            @Override
            public void onFinish(
                    ConfigurationPropertyName name, Bindable<?> target, BindContext context, @Nullable Object result)
                    throws Exception {
                super.onFinish(name, target, context, result);
                if (!isGroup(target)) {
                    known.add(name);
                }
                if (name.equals(ROOT)) {
                    List<String> unknown = Stream.concat(unknownProperties(context, known), unknownVariables(known))
                            .toList();
                    if (!unknown.isEmpty()) {
                        throw new IllegalArgumentException("There is no such setting: " + String.join(", ", unknown));
                    }
                }
            }
        };
    }

    private static boolean isGroup(Bindable<?> target) {
        Class<?> type = target.getType().toClass();
        return type.isRecord() || Map.class.equals(type);
    }

    private static boolean hasValue(ConfigurationPropertyName name, BindContext context) {
        return Streams.stream(context.getSources())
                .map(source -> source.getConfigurationProperty(name))
                .anyMatch(property ->
                        property != null && !"".equals(property.getValue().toString()));
    }

    private static Stream<String> unknownProperties(BindContext context, Set<ConfigurationPropertyName> known) {
        return Streams.stream(context.getSources())
                .filter(source -> !(source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource))
                .flatMap(source ->
                        source instanceof IterableConfigurationPropertySource names ? names.stream() : Stream.empty())
                .filter(name -> ROOT.isAncestorOf(name) && !known.contains(name))
                .filter(name -> !(name.isLastElementIndexed() && known.contains(name.getParent())))
                .map(String::valueOf);
    }

    private Stream<String> unknownVariables(Set<ConfigurationPropertyName> known) {
        List<String> knownLetters =
                known.stream().map(name -> lettersAndDigits(name.toString())).toList();
        return ServiceLinks.otherVariables(environment).keySet().stream()
                .filter(name -> name.startsWith("URLSIEVE_") && !CLIENTS_VARIABLES.contains(name))
                .filter(name -> !knownLetters.contains(lettersAndDigits(name.replaceFirst("_[0-9]+_?$", ""))));
    }

    private static String lettersAndDigits(String name) {
        return name.replaceAll("[^A-Za-z0-9]", "").toLowerCase(Locale.ROOT);
    }
}
