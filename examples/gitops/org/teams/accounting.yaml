description: Owns the ledger
privacy: closed
