service:
  visibility: private
  autoInit: true
  deleteBranchOnMerge: true
  vulnerabilityAlerts: true
  branchProtection:
    main:
      enforceAdmins: true
      requiredPullRequestReviews: { requiredApprovingReviewCount: 1, dismissStaleReviews: true }
