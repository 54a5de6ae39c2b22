import { Component, type ReactNode } from 'react';

interface PlainOnErrorProps {
  text: string;
  children: ReactNode;
}

/** Text that makes a lexer or highlighter throw is shown as written, and does not take the chat down. */
export class PlainOnError extends Component<PlainOnErrorProps, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return (
      <div className="markdown markdown-plain">
        <p dir="auto">{this.props.text}</p>
      </div>
    );
  }
}
