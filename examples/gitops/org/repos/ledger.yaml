extends: service
description: The ledger
access:
  teams: { write: [accounting] }
secrets:
  DEPLOY_KEY: { fromConfig: ledgerDeployKey }
