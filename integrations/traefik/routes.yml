# Change the addresses, the site's name and the key; see docs/gate.md.
http:
  routers:
    site:
      # Rules name a host, so the site must not be served under any other name.
      rule: Host(`site.example`)
      middlewares: [urlsieve]
      service: site

  middlewares:
    # forwardAuth can't add a header of its own, so the key is put on the request, and taken off before the site.
    urlsieve:
      chain:
        middlewares: [urlsieve-add-key, urlsieve-gate, urlsieve-drop-key]
    urlsieve-add-key:
      headers:
        customRequestHeaders:
          X-API-Key: YOUR_READ_KEY
    urlsieve-gate:
      forwardAuth:
        address: http://127.0.0.1:8080/v1/filters/blacklist/gate/forwarded
        # With true, a forwarded header could choose the URL that the gate reads.
        trustForwardHeader: false
        authRequestHeaders: [X-API-Key]
    urlsieve-drop-key:
      headers:
        customRequestHeaders:
          X-API-Key: ""

  services:
    site:
      loadBalancer:
        servers:
          - url: http://127.0.0.1:3000
