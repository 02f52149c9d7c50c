version: 1
variables:
  REGION: eu-west-1
