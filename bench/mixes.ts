export interface Mix {
  secrets?: number;
  variables?: number;
  webhooks?: number;
  /** Each has five secrets and five variables. */
  repositories?: number;
}

export const ONE: Mix = { variables: 1 };
export const SMALL: Mix = { secrets: 100, variables: 100, webhooks: 10 };
export const LARGE: Mix = { secrets: 490, variables: 490, webhooks: 20 };
