package dev.urlsieve;

import dev.urlsieve.config.Limits;
import dev.urlsieve.config.Settings;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.registry.FilterRegistry;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration;
import org.springframework.context.annotation.Bean;

@SpringBootApplication(proxyBeanMethods = false, exclude = ErrorMvcAutoConfiguration.class)
@EnableConfigurationProperties(Settings.class)
public class UrlsieveApplication {

    public static void main(String[] args) {
        SpringApplication.run(UrlsieveApplication.class, args);
    }

    @Bean
    Limits limits(Settings settings) {
        return settings.limits();
    }

    @Bean
    MemoryBudget filterMemory(Limits limits) {
        return new MemoryBudget(Runtime.getRuntime().maxMemory(), limits.filterMemoryShare());
    }

    @Bean
    FilterRegistry registry(Settings settings, MemoryBudget budget, FilterRegistry.Listener listener) {
        FilterRegistry registry = new FilterRegistry(budget, settings.limits().filters(), listener);
        settings.filters().forEach((name, request) -> {
            try {
                registry.create(name, FilterSettings.of(request));
            } catch (Refusal refusal) {
                throw new InvalidConfigurationPropertyValueException(
                        "urlsieve.filters." + name, request, refusal.detail());
            }
        });
        return registry;
    }
}
