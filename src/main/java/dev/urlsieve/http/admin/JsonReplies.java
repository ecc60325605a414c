package dev.urlsieve.http.admin;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.web.accept.ContentNegotiationStrategy;
import org.springframework.web.accept.HeaderContentNegotiationStrategy;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Our controllers reply in JSON whatever is accepted. Spring would send a 406 after the change had been made. */
@Configuration(proxyBeanMethods = false)
class JsonReplies implements WebMvcConfigurer {
    @Override
    public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
        ContentNegotiationStrategy byHeader = new HeaderContentNegotiationStrategy();
        negotiation.strategies(List.of(request -> {
            HttpServletRequest http = request.getNativeRequest(HttpServletRequest.class);
            return http != null && http.getServletPath().startsWith("/v1/")
                    ? List.of(MediaType.APPLICATION_JSON)
                    : byHeader.resolveMediaTypes(request);
        }));
    }
}
