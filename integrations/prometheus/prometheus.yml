global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # One job for each single node or cluster, with a name that begins with "urlsieve".
  - job_name: urlsieve
    metrics_path: /actuator/prometheus
    # Holds one of urlsieve.keys.read. Leave this out if the service has no keys.
    authorization:
      credentials_file: urlsieve.key
    static_configs:
      # For a cluster, list every member, and not a load balancer.
      - targets: ["127.0.0.1:8080"]
