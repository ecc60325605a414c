# Three members with mutual TLS, on http://127.0.0.1:8081 to 8083. In this folder:
#
#   ./certificates.sh member1 member2 member3
#   sudo chown -R 10001 certificates/member?    # the image's user, since only their owner can read the keys
#   export URLSIEVE_KEYS_ADMIN=$(openssl rand -hex 32)
#   docker compose up --build --wait
name: urlsieve-cluster

x-member: &member
  build: ../..
  # A member that was cut off exits, and rejoins when it is started again.
  restart: on-failure
  stop_grace_period: 1m
  mem_limit: ${MEMBER_MEMORY:-4g}

x-settings: &settings
  URLSIEVE_KEYS_ADMIN: ${URLSIEVE_KEYS_ADMIN:?Set it to the admin key that all members share}
  # Passed on if they are set.
  URLSIEVE_KEYS_WRITE:
  URLSIEVE_KEYS_READ:
  # Fixed addresses, because the name of a container that is down doesn't resolve.
  URLSIEVE_CLUSTER_MEMBERS: 172.28.90.11:9081,172.28.90.12:9081,172.28.90.13:9081
  URLSIEVE_CLUSTER_SSLBUNDLE: cluster
  SPRING_SSL_BUNDLE_PEM_CLUSTER_KEYSTORE_CERTIFICATE: file:/certificates/member.crt
  SPRING_SSL_BUNDLE_PEM_CLUSTER_KEYSTORE_PRIVATEKEY: file:/certificates/member.key
  SPRING_SSL_BUNDLE_PEM_CLUSTER_TRUSTSTORE_CERTIFICATE: file:/certificates/ca.crt
  # Less than the image's share, as a member also keeps pages outside the heap.
  JDK_JAVA_OPTIONS: -XX:MaxRAMPercentage=50

services:
  member1:
    <<: *member
    environment:
      <<: *settings
      URLSIEVE_CLUSTER_ADDRESS: 172.28.90.11:9081
    networks:
      cluster:
        ipv4_address: 172.28.90.11
    ports: ["127.0.0.1:8081:8080"]
    volumes: ["member1:/data", "./certificates/member1:/certificates:ro"]

  member2:
    <<: *member
    environment:
      <<: *settings
      URLSIEVE_CLUSTER_ADDRESS: 172.28.90.12:9081
    networks:
      cluster:
        ipv4_address: 172.28.90.12
    ports: ["127.0.0.1:8082:8080"]
    volumes: ["member2:/data", "./certificates/member2:/certificates:ro"]

  member3:
    <<: *member
    environment:
      <<: *settings
      URLSIEVE_CLUSTER_ADDRESS: 172.28.90.13:9081
    networks:
      cluster:
        ipv4_address: 172.28.90.13
    ports: ["127.0.0.1:8083:8080"]
    volumes: ["member3:/data", "./certificates/member3:/certificates:ro"]

networks:
  cluster:
    ipam:
      config:
        - subnet: 172.28.90.0/24

volumes:
  member1:
  member2:
  member3:
